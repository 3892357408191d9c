/* The keys of one YAML map, read and checked, and how a nearer map overrides a farther one. */
#pragma once

#include "manifest/value.h"

struct settings {
    struct value values[ALL_KEYS];
};

/* Follows merge keys. A null node has no keys. False after an error; the keys that were right are set. */
bool settings_read(struct settings *settings, const struct node *map, enum scope scope, struct arena *arena,
                   struct diag *diag);

/* Fills in what `settings` lacks. Of rivals such as `fps` and `delay`, only the nearer counts. */
void settings_inherit(struct settings *settings, const struct settings *outer);

static inline bool settings_has(const struct settings *settings, enum key key) {
    return settings->values[key].place != NULL;
}

static inline int settings_number(const struct settings *settings, enum key key, int fallback) {
    return settings_has(settings, key) ? settings->values[key].number : fallback;
}

static inline const char *settings_text(const struct settings *settings, enum key key, const char *fallback) {
    return settings_has(settings, key) ? settings->values[key].texts[0] : fallback;
}

/* Whether a key is YAML's `<<`. */
bool settings_is_merge(const struct node *key);
