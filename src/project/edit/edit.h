/* A manifest as a document: finds and sets its keys however they are spelled, merged or abbreviated. */
#pragma once

#include "base/yaml/document.h"
#include "pack/manifest/value.h"

/* Also false if the text is YAML but cannot be a manifest. Free the document whatever the result. */
bool edit_open(struct document *document, struct bytes contents, const char *path, struct diag *diag);

/* The value of KEY_PACK, KEY_DEFAULTS or KEY_ANIMATIONS, or NULL. */
struct field *edit_find_section(const struct document *document, enum key key);

/* The same, made if it is missing. NULL only if what stands there has the wrong shape. */
struct field *edit_section(struct document *document, enum key key);

/* The value that the map itself gives for the key, or NULL. An entry that is a bare path gives `gif`. */
struct field *edit_find(struct field *map, enum key key);

/* Whether a key is YAML's `<<`. */
bool edit_is_merge(const struct field *key);

/* Sets each of `values` that the map itself gives, or merges in with `<<`. `map` may be NULL. */
void edit_gather(struct field *map, enum scope scope, struct field *values[ALL_KEYS]);

/* Sets a key of a map, in the place of any rival, or with NULL removes it. Returns the value in the map. */
struct field *edit_set(struct document *document, struct field *map, enum key key, const struct field *value);

/* Puts a file or a folder under the map's own `exclude`. If it has no such list, it gets one that starts with
 * `before`: the value, own or inherited, that counted so far, or NULL. */
void edit_exclude(struct document *document, struct field *map, const struct value *before, const char *path);

/* Calls `visit` for each state in the value of `states`, merged ones too. */
void edit_visit_states(struct field *states,
                       void (*visit)(void *context, struct field *name, struct field *keys), void *context);
