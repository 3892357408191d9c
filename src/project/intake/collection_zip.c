/* Writes a zip's pictures to a folder, without replacing any file. */
#include "project/intake/collection.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/listing.h"
#include "picture/codec/formats.h"
#include "project/intake/unpack.h"

#include <errno.h>
#include <string.h>

#define MOST_FOLDERS_TRIED 100

struct extraction {
    struct collection *collection;
    struct host *host;
    const char *zip;
    struct fileset all;
    struct file *wanted;
    size_t count;
    struct arena arena;
};

static bool is_below(const char *path, const char *folder) {
    return text_equal(folder, ".") || (text_starts_with(path, folder) && path[strlen(folder)] == '/');
}

/* Whether the zip as a whole is a pack or a project. Its names alone tell, as a pack may be protected against
 * unpacking. */
static enum intake_kind kind_of_whole(struct extraction *self, struct bytes zip) {
    struct strings names = {0};
    unpack_names(zip, &names);
    const char *marker = ".";
    enum intake_kind kind = INTAKE_NONE;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < names.count; i++) {
        enum intake_kind marked = collection_marked_by(self->collection, path_name(names.items[i]));
        size_t depth = (size_t)(path_name(names.items[i]) - names.items[i]);
        if (marked && (depth < least || (depth == least && marked > kind))) {
            marker = names.items[i];
            kind = marked;
            least = depth;
        }
    }
    const char *folder = arena_keep(&self->arena, path_folder(marker));
    for (size_t i = 0; kind && i < names.count; i++)
        kind = is_below(names.items[i], folder) ? kind : INTAKE_NONE;
    strings_free(&names);
    return kind;
}

static void leave_out(struct extraction *self, const char *member, const char *reason) {
    collection_leave_out(self->collection, arena_keep(&self->arena, path_join(self->zip, member)), "%s",
                         reason);
}

static bool is_in_any(const struct strmap *folders, const char *path) {
    char *folder = mem_string(path);
    bool found = false;
    for (char *slash; !found && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        found = strmap_get(folders, folder, NULL);
    }
    free(folder);
    return found;
}

static bool is_media(const struct file *file) {
    return file && format_of_content(file->bytes) && !text_ends_with(file->path, ".zip");
}

static void choose_files(struct extraction *self) {
    struct strmap packs = {0};
    for (size_t i = 0; i < self->all.count; i++) {
        const char *path = self->all.files[i].path, *folder = arena_keep(&self->arena, path_folder(path));
        if (collection_marked_by(self->collection, path_name(path)) && strmap_add(&packs, folder))
            leave_out(self, folder, MESSAGE("it is a resource pack or a project; unpack it yourself"));
    }
    for (size_t i = 0; i < self->all.count; i++) {
        const struct file *file = &self->all.files[i];
        const char *path = file->path;
        bool is_mcmeta = text_ends_with(path, ".mcmeta");
        const struct file *picture =
            is_mcmeta ? fileset_find(&self->all, arena_keep(&self->arena,
                                                            mem_copy(path, strlen(path) - strlen(".mcmeta"))))
                      : file;
        if (is_in_any(&packs, path) || (!is_mcmeta && listing_is_litter(path_name(path))))
            continue;
        if (*path == '.' || strstr(path, "/."))
            leave_out(self, path, MESSAGE("it is hidden"));
        else if (is_media(picture))
            APPEND(self->wanted, self->count, *file);
        else if (text_ends_with(path, ".zip"))
            leave_out(self, path, MESSAGE("it is a zip within a zip; take it out and add it by itself"));
        else
            leave_out(self, path, MESSAGE("it is not a GIF, PNG, WebP or JPEG picture, or video"));
    }
    strmap_free(&packs);
}

/* Whether each file is there already with the same bytes or, if `may_write`, could be put there. Nothing goes
 * through a link, which could lead anywhere. */
static bool fits_in(struct extraction *self, const char *folder, size_t skipped, bool may_write) {
    struct buffer there = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < self->count; i++) {
        const struct file *file = &self->wanted[i];
        char *path = path_join(folder, file->path + skipped);
        int error = file_read(self->host, path, file->bytes.size, &there);
        fits = error ? may_write && error == ENOENT : bytes_equal(buffer_bytes(&there), file->bytes);
        for (char *end = path + strlen(path); may_write && fits && end && end >= path + strlen(folder);
             end = strrchr(path, '/')) {
            *end = '\0';
            fits = !file_is_link(self->host, path);
        }
        free(path);
    }
    buffer_free(&there);
    return fits;
}

/* Notes each folder that it makes, so that it can be removed again. */
static int make_folders(struct extraction *self, const char *folder) {
    if (file_kind(self->host, folder) != FILE_MISSING || text_equal(folder, "."))
        return 0;
    char *above = path_folder(folder);
    int error = text_equal(above, folder) ? 0 : make_folders(self, above);
    free(above);
    error = error ? error : folder_make(self->host, folder);
    if (!error)
        strings_add(&self->collection->intake->made, mem_string(folder));
    return error;
}

static void write_files(struct extraction *self, const char *folder, size_t skipped) {
    struct strings *made = &self->collection->intake->made;
    size_t first = made->count;
    const char **paths = arena_alloc(&self->arena, self->count, sizeof *paths);
    for (size_t i = 0; i < self->count; i++) {
        paths[i] = arena_keep(&self->arena, path_join(folder, self->wanted[i].path + skipped));
        if (file_kind(self->host, paths[i]) == FILE_REGULAR)
            continue;
        int error = make_folders(self, arena_keep(&self->arena, path_folder(paths[i])));
        error = error ? error : file_write(self->host, paths[i], self->wanted[i].bytes, WRITE_QUICK);
        strings_add(made, mem_string(paths[i]));
        if (error) {
            intake_undo(self->host, &(struct intake){.made = {made->items + first, made->count - first}});
            collection_leave_out(self->collection, self->zip, "cannot unpack it to %s: %s", paths[i],
                                 file_problem(error));
            return;
        }
    }
    for (size_t i = 0; i < self->count; i++)
        if (!text_ends_with(paths[i], ".mcmeta"))
            collection_add(self->collection, paths[i], self->zip, false);
}

/* Beside the zip if that is in the project, else in the project. */
static const char *holder_of(struct extraction *self) {
    const char *project = self->collection->request->project;
    const char *way = arena_keep(&self->arena, file_relative_path(self->host, project, self->zip));
    return way && path_is_contained(way) ? arena_keep(&self->arena, path_folder(self->zip)) : project;
}

/* The files go in a folder with the zip's name, or in one with a number too if that holds other files of
 * these names. If such a folder has all the files already, nothing is written. */
static void place_files(struct extraction *self) {
    const char *holder = holder_of(self), *stem = arena_keep(&self->arena, path_stem(self->zip));
    stem = stem[strspn(stem, ".")] ? stem + strspn(stem, ".") : "pictures";
    size_t skipped = strlen(stem) + 1;
    for (size_t i = 0; i < self->count; i++)
        skipped = is_below(self->wanted[i].path, stem) ? skipped : 0;
    if (fits_in(self, holder, 0, false)) {
        write_files(self, holder, 0);
        return;
    }
    for (int number = 1; number <= MOST_FOLDERS_TRIED; number++) {
        const char *folder = arena_keep(
            &self->arena,
            path_join(holder, number == 1 ? stem : arena_format(&self->arena, "%s_%d", stem, number)));
        if (fits_in(self, folder, skipped, true)) {
            write_files(self, folder, skipped);
            return;
        }
    }
    collection_leave_out(
        self->collection, self->zip,
        "there is no folder that its files can go in; unpack it yourself and add the folder");
}

void collection_add_zip(struct collection *collection, const char *zip) {
    struct extraction self = {collection, collection->request->host, .zip = zip};
    struct buffer contents = {0};
    struct diag own = {0};
    int error = file_read(self.host, zip, MAX_PACK_BYTES, &contents);
    enum intake_kind whole = error ? INTAKE_NONE : kind_of_whole(&self, buffer_bytes(&contents));
    if (error == EFBIG) {
        collection_leave_out(collection, zip,
                             "the zip passes the limit of 250 MiB; unpack it yourself and add the folder");
    } else if (error) {
        collection_leave_out(collection, zip, "it cannot be read: %s", file_problem(error));
    } else if (whole) {
        collection_add_whole(collection, zip, whole);
    } else if (!unpack_zip(buffer_bytes(&contents), &self.all, &own)) {
        collection_leave_out(collection, zip, "%s", own.items[0].message);
    } else {
        choose_files(&self);
        if (self.count)
            place_files(&self);
        else
            collection_leave_out(collection, zip, "the zip holds no pictures");
    }
    diag_free(&own);
    buffer_free(&contents);
    free(self.wanted);
    fileset_free(&self.all);
    arena_free(&self.arena);
}
