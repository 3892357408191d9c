/* Reads one key's value by that key's rule. */
#pragma once

#include "base/yaml/tree.h"
#include "pack/manifest/keys.h"

/* enum value_type says which fields are set. */
struct value {
    struct place place;
    enum scope scope; /* where it was given */
    const struct node *node;
    bool by_anchor; /* it came through an alias or a merge key */
    int number, second;
    const char **texts; /* ended by NULL */
    uint32_t *numbers;
    size_t count; /* of texts or numbers */
};

/* `value` comes with its place and node. False after an error. */
bool value_read(enum key key, struct value *value, struct arena *arena, struct diag *diag);

/* A whole number as people type it: 8, 08, +8, 8.0, 0x14. */
bool value_parse_integer(const char *text, int *number);

/* The ways to say so in YAML: true, yes and on; false, no, off and none. */
bool value_is_true(const char *text);
bool value_is_false(const char *text);
