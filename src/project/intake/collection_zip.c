/* Chooses what to take from a zip. */
#include "project/intake/collection.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/listing.h"
#include "picture/codec/foreign.h"
#include "picture/codec/formats.h"
#include "project/intake/unpack.h"

#include <errno.h>
#include <string.h>

struct extraction {
    struct collection *collection;
    struct host *host;
    const char *zip;
    struct fileset all, wanted;
    bool has_pictures;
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

static const char *why_unwanted(const struct file *file) {
    const char *name = foreign_name(file->path, file->bytes);
    if (text_ends_with(file->path, ".zip") || bytes_have(file->bytes, 0, "PK\x03\x04"))
        return MESSAGE("it is a zip within a zip; take it out and add it by itself");
    return name ? name : MESSAGE("it is not a GIF, PNG, WebP or JPEG picture, or video");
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
        else if (is_media(picture) || probe_json(path, file->bytes))
            fileset_put(&self->wanted, file->bytes, "%s", path);
        else
            leave_out(self, path, why_unwanted(file));
        self->has_pictures = self->has_pictures || (is_media(file) && fileset_find(&self->wanted, path));
    }
    strmap_free(&packs);
}

static void take_files(struct extraction *self, struct bytes contents) {
    struct intake *intake = self->collection->intake;
    size_t left_out_before = intake->left_out_count;
    choose_files(self);
    if (!self->has_pictures) {
        collection_leave_out(self->collection, self->zip, "the zip holds no pictures");
        return;
    }
    const char *folder = collection_place_zip(self->collection, self->zip, contents, &self->wanted);
    if (folder)
        APPEND(intake->origins, intake->origin_count,
               (struct origin){self->zip, folder, .is_whole = intake->left_out_count == left_out_before});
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
        take_files(&self, buffer_bytes(&contents));
    }
    diag_free(&own);
    buffer_free(&contents);
    fileset_free(&self.wanted);
    fileset_free(&self.all);
    arena_free(&self.arena);
}
