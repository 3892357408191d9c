/* The states of an entry, with YAML's merge keys followed. */
#pragma once

#include "base/yaml/tree.h"

struct state {
    const struct node *name, *keys;
    bool is_alias; /* of its keys */
};

/* Starts zeroed; the caller frees `items`. */
struct states {
    struct state *items;
    size_t count;
    size_t overruled; /* merged states that gave way to one of the same name */
};

/* Whether a value of `states`, which may be NULL, asks for any. */
bool states_given(const struct node *node);

/* Lists them in the order typed, and reports those that are faulty. */
void states_list(struct states *states, const struct node *node, struct diag *diag);
