#include "base/util/arena.h"

void *arena_keep(struct arena *arena, void *block) {
    APPEND(arena->blocks, arena->count, block);
    return block;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size) {
    return arena_keep(arena, mem_alloc(count, size));
}

char *arena_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = mem_vformat(format, arguments);
    va_end(arguments);
    return arena_keep(arena, text);
}

void arena_free(struct arena *arena) {
    for (size_t i = 0; i < arena->count; i++)
        free(arena->blocks[i]);
    free(arena->blocks);
    *arena = (struct arena){0};
}
