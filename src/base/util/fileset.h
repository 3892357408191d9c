/* Files in memory, by relative path. Starts zeroed. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"
#include "base/util/strmap.h"

struct file {
    const char *path;
    struct bytes bytes;
};

struct fileset {
    struct file *files; /* in the order added */
    size_t count;
    struct strmap index;
    struct arena arena; /* for contents that the set should own */
};

/* Adds or replaces the file at the formatted path. The bytes are borrowed. */
void fileset_put(struct fileset *set, struct bytes bytes, const char *path_format, ...) PRINTF_LIKE(3);

/* Moves every file of `from`, and all that it owns, under `folder`, or to the top if that is NULL. Leaves
 * `from` empty. */
void fileset_absorb(struct fileset *set, const char *folder, struct fileset *from);

/* Moves a buffer's contents into the set's arena. */
struct bytes fileset_own(struct fileset *set, struct buffer *buffer);

/* NULL if there is none. Valid until the set changes. */
const struct file *fileset_find(const struct fileset *set, const char *path);

void fileset_free(struct fileset *set);
