/* An animation's name and the text that follows from it: id, category, keywords, permission and hover. */
#pragma once

#include "base/util/arena.h"
#include "pack/manifest/spec.h"

/* A copy of a project keeps the files from outside it in folders that start so. They still count as outside.
 */
#define OUTSIDE_FOLDER "outside-the-project"

/* Whether the text holds <name>, <slug> or <category>. */
bool naming_has_slot(const char *text);

/* Whether it is digits alone. */
bool naming_is_number(const char *name);

/* The name of an entry that gives none: a file's stem, or for `frames` the name of their folder. `file` is
 * its first file, relative to the manifest; `in_root` says that this lies beside the manifest. For a `text`,
 * `file` is that text. */
const char *naming_implied(enum key kind, const char *file, bool in_root, struct arena *arena);

/* The id that an entry's keys give to a file, before any state is added; "" if it is too long. */
const char *naming_id(const struct settings *settings, const char *file, struct arena *arena);

/* Names a spec that has its settings, source and place. `file` is its first file, or "" for a text, and
 * `state` may be NULL. False if some text passes a limit. */
bool naming_apply(struct animation_spec *spec, const char *implied, const char *file, const char *state,
                  struct arena *arena, struct diag *diag);

/* Call it once all have names. Where <slug> gives two emoji one keyword, it puts in the name instead. Then it
 * adds the keywords that keep a name's capitals, where they are free, and fills in `hover`. */
void naming_settle(struct animation_spec *animations, size_t count, struct arena *arena);
