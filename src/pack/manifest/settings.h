/* The keys of one YAML map, read and checked, and how a nearer map overrides a farther one. All inheritance
 * is resolved here: the studio shows and edits what these say. */
#pragma once

#include "pack/manifest/value.h"

struct settings {
    const struct value *values[ALL_KEYS]; /* that count; NULL for each key that was not given */
    /* The same for an editor, with the values too that are wrong, or that the mode passes over. Of a wrong
     * one, only the node and where it comes from are set. */
    const struct value *typed[ALL_KEYS];
};

/* Follows merge keys. A null node has no keys. False after an error; the keys that were right are set.
 * `subject` goes into the place of each value and error. */
bool settings_read(struct settings *settings, const struct node *map, bool is_alias, enum scope scope,
                   const struct subject *subject, struct arena *arena, struct diag *diag);

/* Fills in what `settings` lacks. Of rivals such as `fps` and `delay`, only the nearer counts. */
void settings_inherit(struct settings *settings, const struct settings *outer);

/* Call it once all is inherited. A rank tag must not be opened by a `permission` that was written for the
 * emoji around it. Nor does a text take the keywords, size, crop and pace that `defaults` gives them. */
void settings_close_rank_tag(struct settings *settings);

/* Sets the field of each key of these scopes that has one, in the spec that the keys' rows describe. */
void settings_store(const struct settings *settings, unsigned scopes, void *spec);

static inline bool settings_has(const struct settings *settings, enum key key) {
    return settings->values[key] != NULL;
}

/* NULL, or 0, if the key was not given. */
static inline const struct place *settings_place(const struct settings *settings, enum key key) {
    return settings->values[key] ? &settings->values[key]->place : NULL;
}

static inline const struct node *settings_node(const struct settings *settings, enum key key) {
    return settings->values[key] ? settings->values[key]->node : NULL;
}

static inline enum scope settings_scope(const struct settings *settings, enum key key) {
    return settings->values[key] ? settings->values[key]->scope : 0;
}

static inline int settings_number(const struct settings *settings, enum key key) {
    return settings->values[key] ? settings->values[key]->number : key_rules[key].fallback;
}

/* NULL if it was given as false. */
static inline const char *settings_text(const struct settings *settings, enum key key, const char *fallback) {
    return settings->values[key] ? settings->values[key]->texts[0] : fallback;
}

/* The key of its source; KEY_GIF if none was given. */
enum key settings_source(const struct settings *settings);

/* Whether nobody types it: it has `keywords: false`, or is a text with none. */
bool settings_is_rank_tag(const struct settings *settings);

/* Whether a key is YAML's `<<`. */
bool settings_is_merge(const struct node *key);
