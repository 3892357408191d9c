/* Makes the project's next version by changing its document, a part at a time. Parts and entry numbers are
 * those of the session's view throughout. */
#pragma once

#include "base/yaml/document.h"
#include "studio/requests/exchange.h"

struct editor {
    struct exchange *exchange;
    struct document document;
    struct version *version; /* in the making; it gets its text at the end */
    struct field *list;      /* of animations; NULL while there is none */
    json_t *ids;             /* of each entry, by its field's address; null once it is removed */
    struct strmap overrides; /* by the id of a pattern's file, the index of the entry made for it */
    struct strmap detached;  /* the ids of files that have left their pattern */
    struct strmap states; /* by the address of a value of `states` and a name, an index of `state_fields` */
    struct field **state_fields; /* name, keys, name, keys */
    size_t state_field_count;
    size_t made_ids;
    bool failed;
};

/* False after a refusal. Call editor_finish whatever the result. */
bool editor_start(struct editor *editor, struct exchange *exchange);

/* Makes the changes the project's next step, unless `ok` is false or nothing changed. Returns `ok`, or false
 * after a refusal of its own. */
bool editor_finish(struct editor *editor, bool ok, const char *action);

/* The map that holds a part's own keys, for changing. A pattern's file gets an entry that overrides it, and a
 * state that is inherited gets a copy. If the manifest's shape allows none, editor_finish will refuse. */
struct field *editor_keys(struct editor *editor, const struct part *part);

/* The entry of a part that is not a state, or of a state's group. Made in the same way. */
struct field *editor_entry(struct editor *editor, const struct part *part);

/* That entry's own `states`, made or copied in if it has none. */
struct field *editor_states(struct editor *editor, const struct part *part);

/* A state's name and keys in a value of `states`, or NULL. Valid until the next call. */
struct field **editor_find_state(struct editor *editor, struct field *states, const char *name);

/* Removes a key that the part itself gives, or else one that it merges in. */
void editor_unset(struct editor *editor, const struct part *part, enum key key);

/* Removes the entry of a pattern's file if it has come to say nothing, and has no comment. */
void editor_tidy_override(struct editor *editor, const struct part *part);

/* Gives a pattern's file an entry that stands alone, with all that it inherited from the pattern. Another
 * name or other states need that. Other parts stay as they are. */
void editor_detach(struct editor *editor, const struct part *part);

/* Puts a part's file under the `exclude` of the pattern that found it. */
void editor_exclude(struct editor *editor, const struct part *part);

/* Appends an entry with this id, or with NULL a new one. */
struct field *editor_add_entry(struct editor *editor, struct field *entry, const char *id);

void editor_remove_entry(struct editor *editor, int number);

/* An id that no part of the project has had. The document owns it. */
const char *editor_new_id(struct editor *editor);

/* A value that the manifest no longer holds for a part, and that may come back. NULL if there is none. */
const json_t *editor_aside(const struct editor *editor, const struct part *part, const char *name);

/* Takes over such a value, or with NULL forgets it. */
void editor_put_aside(struct editor *editor, const struct part *part, const char *name, json_t *value);

/* Lets the part that a place gives `place_id` have another. */
void editor_alias(struct editor *editor, const char *place_id, const char *id);

/* A path of the host's as the manifest names it. It is a part of `path`. */
const char *editor_label(const struct editor *editor, const char *path);

/* Takes a file, or a folder's files, out of the version, if they have not been saved yet. */
void editor_forget_file(struct editor *editor, const char *label, bool is_folder);
