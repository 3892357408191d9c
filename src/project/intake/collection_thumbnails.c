/* Leaves out thumbnails. A name alone proves nothing, as thumbs_up.gif shows: the collection must also have
 * the picture that it is a thumbnail of, and that must be larger or have more frames. */
#include "project/intake/collection.h"

#include "base/util/path.h"
#include "base/util/utf8.h"

#include <string.h>

#define SEPARATORS "_-. "

static const char *const marks[] = {"thumb", "thumbs", "thumbnail", "thumbnails", "preview", "previews"};

struct search {
    struct collection *collection;
    struct strmap by_place, by_stem; /* to the fullest picture with that folder and stem, or that stem */
    struct arena arena;
};

static bool is_mark(const char *text, size_t length) {
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strlen(marks[i]) == length && strncmp(text, marks[i], length) == 0)
            return true;
    return false;
}

static const char *lower_stem(struct search *self, const char *path) {
    return arena_keep(&self->arena, utf8_lower(arena_keep(&self->arena, path_stem(path))));
}

/* The folder of the path that is named for thumbnails, or NULL. */
static const char *marked_folder(struct search *self, const char *folder) {
    for (const char *name = folder; *name; name += *name == '/') {
        size_t length = strcspn(name, "/");
        const char *lower =
            arena_keep(&self->arena, utf8_lower(arena_keep(&self->arena, mem_copy(name, length))));
        lower += strspn(lower, "_");
        name += length;
        if (is_mark(lower, strlen(lower)))
            return arena_keep(&self->arena, mem_copy(folder, (size_t)(name - folder)));
    }
    return NULL;
}

/* The stem without the mark at its start or end, or NULL if it has none. */
static const char *unmarked(struct search *self, const char *stem) {
    size_t first = strcspn(stem, SEPARATORS), last = strlen(stem), digits = strspn(stem, "0123456789");
    while (last > 0 && !strchr(SEPARATORS, stem[last - 1]))
        last--;
    /* LINE's stickers: 1234_key@2x.png goes with 1234@2x.png. */
    if (digits && text_starts_with(stem + digits, "_key"))
        return arena_format(&self->arena, "%.*s%s", (int)digits, stem, stem + digits + strlen("_key"));
    if (stem[first] && is_mark(stem, first))
        return stem + first + 1;
    return last && is_mark(stem + last, strlen(stem + last))
               ? arena_keep(&self->arena, mem_copy(stem, last - 1))
               : NULL;
}

static bool is_fuller(const struct probe *a, const struct probe *b) {
    int64_t a_area = (int64_t)a->width * a->height, b_area = (int64_t)b->width * b->height;
    return a->frames >= b->frames && (a->frames > b->frames || a_area > b_area);
}

static void note(struct search *self, struct strmap *map, const char *key, size_t index) {
    const struct collected *files = self->collection->files;
    size_t other;
    if (!strmap_get(map, key, &other) || is_fuller(&files[index].probe, &files[other].probe))
        strmap_put(map, key, index);
}

static const char *place_of(struct search *self, const struct collected *file, const char *stem) {
    return arena_keep(&self->arena, path_join(file->folder, stem));
}

/* The path of the picture that this one is a thumbnail of, or NULL. */
static const char *original_of(struct search *self, const struct collected *file) {
    const char *stem = lower_stem(self, file->path), *plain = unmarked(self, stem);
    size_t index;
    bool found = marked_folder(self, file->folder)
                     ? strmap_get(&self->by_stem, plain ? plain : stem, &index)
                     : plain && strmap_get(&self->by_place, place_of(self, file, plain), &index);
    const struct collected *original = found ? &self->collection->files[index] : NULL;
    return original && !file->is_named && !file->name && is_fuller(&original->probe, &file->probe)
               ? original->path
               : NULL;
}

void collection_drop_thumbnails(struct collection *collection) {
    struct search self = {.collection = collection};
    struct collected *files = collection->files;
    for (size_t i = 0; i < collection->count; i++) {
        const char *stem = lower_stem(&self, files[i].path);
        note(&self, &self.by_place, place_of(&self, &files[i], stem), i);
        if (!marked_folder(&self, files[i].folder))
            note(&self, &self.by_stem, stem, i);
    }
    const char **originals = arena_alloc(&self.arena, collection->count, sizeof *originals);
    struct strmap mixed = {0}, told = {0}; /* folders of thumbnails: that hold more, and that were named */
    for (size_t i = 0; i < collection->count; i++) {
        const char *folder = marked_folder(&self, files[i].folder);
        if (!(originals[i] = original_of(&self, &files[i])) && folder)
            strmap_add(&mixed, folder);
    }
    size_t kept = 0;
    for (size_t i = 0; i < collection->count; i++) {
        const char *folder = marked_folder(&self, files[i].folder);
        if (!originals[i])
            files[kept++] = files[i];
        else if (!folder || strmap_get(&mixed, folder, NULL))
            collection_leave_out(collection, files[i].path,
                                 "it seems to be a thumbnail of %s; to use it, add it by itself",
                                 path_name(originals[i]));
        else if (strmap_add(&told, folder))
            collection_leave_out(
                collection, folder,
                "it seems to hold thumbnails of the other pictures; to use them, add it by itself");
    }
    collection->count = kept;
    strmap_free(&told);
    strmap_free(&mixed);
    strmap_free(&self.by_place);
    strmap_free(&self.by_stem);
    arena_free(&self.arena);
}
