/* Owns many blocks that are freed together. Starts zeroed. Not thread-safe. */
#pragma once

#include "base/util/memory.h"

struct arena {
    void **blocks;
    size_t count;
};

/* Takes over a malloc'ed block, which may be NULL, and returns it. */
void *arena_keep(struct arena *arena, void *block);

/* Zeroed room for `count` items. */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t count, size_t size);

__attribute__((returns_nonnull)) char *arena_format(struct arena *arena, const char *format, ...)
    PRINTF_LIKE(2);

/* Frees every block and leaves the arena empty. */
void arena_free(struct arena *arena);
