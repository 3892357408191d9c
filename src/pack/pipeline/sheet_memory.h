/* Keeps sheets in memory from one build to the next, so that an edit opens only the sources that it touches.
 * It trusts the files' sizes and stamps. Not thread-safe. */
#pragma once

#include "pack/pipeline/cache.h"

struct sheet_memory;

/* What making one sheet gave. The sheet is empty if the messages hold an error. */
struct made_sheet {
    struct sheet sheet;
    struct diag messages;
    struct cache_key cache_key;
    uint64_t picture; /* from batch_picture */
};

struct sheet_memory *sheet_memory_new(void);

/* Adds what tells, without reading them, whether an animation's files or keys have changed. */
void sheet_memory_describe(struct host *host, const struct animation_spec *spec, struct buffer *description);

/* Both leave the memory and `made` sharing the sheet, and each frees its own share. `made` starts zeroed. */
bool sheet_memory_recall(struct sheet_memory *memory, const struct cache_key *key, struct made_sheet *made);
void sheet_memory_keep(struct sheet_memory *memory, const struct cache_key *key, struct made_sheet *made);

/* Ends a build, and forgets what the last few have not used. */
void sheet_memory_age(struct sheet_memory *memory);

/* Accepts NULL. Builds that share its sheets stay whole. */
void sheet_memory_free(struct sheet_memory *memory);
