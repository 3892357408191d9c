#include "base/util/fileset.h"

void fileset_put(struct fileset *set, struct bytes bytes, const char *path_format, ...) {
    va_list arguments;
    va_start(arguments, path_format);
    const char *path = arena_keep(&set->arena, mem_vformat(path_format, arguments));
    va_end(arguments);
    size_t index;
    if (strmap_get(&set->index, path, &index)) {
        set->files[index].bytes = bytes;
        return;
    }
    strmap_put(&set->index, path, set->count);
    APPEND(set->files, set->count, (struct file){path, bytes});
}

void fileset_absorb(struct fileset *set, const char *folder, struct fileset *from) {
    for (size_t i = 0; i < from->count; i++)
        fileset_put(set, from->files[i].bytes, "%s%s%s", folder ? folder : "", folder ? "/" : "",
                    from->files[i].path);
    for (; from->arena.count; from->arena.count--)
        arena_keep(&set->arena, from->arena.blocks[from->arena.count - 1]);
    fileset_free(from);
}

struct bytes fileset_own(struct fileset *set, struct buffer *buffer) {
    size_t size = buffer->size;
    return (struct bytes){arena_keep(&set->arena, buffer_take(buffer)), size};
}

const struct file *fileset_find(const struct fileset *set, const char *path) {
    size_t index;
    return strmap_get(&set->index, path, &index) ? &set->files[index] : NULL;
}

void fileset_free(struct fileset *set) {
    free(set->files);
    strmap_free(&set->index);
    arena_free(&set->arena);
    *set = (struct fileset){0};
}
