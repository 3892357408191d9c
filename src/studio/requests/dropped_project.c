/* A drop that is a whole project, or a CraftEngine setup that becomes one. */
#include "base/util/memory_host.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "project/import/import.h"
#include "project/intake/unpack.h"
#include "studio/preview/page_message.h"
#include "studio/requests/drop.h"
#include "studio/requests/opening.h"
#include "studio/requests/uploads.h"

#include <string.h>

/* The files of a zip or a folder of the drop. */
static bool gather_whole(struct drop *self, const char *path, struct fileset *files) {
    if (file_kind(self->store, path) != FILE_FOLDER)
        return drop_read(self, path) &&
               unpack_zip(fileset_own(files, &self->contents), files, &self->exchange->diag);
    struct strings labels = {0};
    uploads_list(self->store, path, &labels);
    bool ok = true;
    for (size_t i = 0; ok && i < labels.count; i++)
        if ((ok = drop_read(self, drop_join(self, path, labels.items[i]))))
            fileset_put(files, fileset_own(files, &self->contents), "%s", labels.items[i]);
    strings_free(&labels);
    return ok;
}

static bool may_open(struct drop *self) {
    return drop_is_as(self, "project") || self->exchange->session.view->parts.count <= 2 ||
           exchange_refuse(self->exchange, "is_project",
                           "this is a whole project; open it, or take only its pictures");
}

bool dropped_project_take(struct drop *self, const char *path) {
    struct fileset all = {0}, files = {0};
    bool ok = may_open(self) && gather_whole(self, path, &all);
    const struct file *manifest = NULL;
    for (size_t i = 0; ok && i < all.count; i++) {
        const struct file *file = &all.files[i];
        if (text_equal(path_name(file->path), "manifest.yml") &&
            (!manifest || strlen(file->path) < strlen(manifest->path)))
            manifest = file;
    }
    size_t prefix = manifest ? (size_t)(path_name(manifest->path) - manifest->path) : 0;
    const char *folder = arena_format(self->arena, "%.*s", (int)prefix, manifest ? manifest->path : "");
    for (size_t i = 0; manifest && i < all.count; i++) {
        const struct file *file = &all.files[i];
        bool is_inside = text_starts_with(file->path, folder);
        const char *label = file->path + (is_inside ? prefix : 0);
        /* What a build wrote, and what tools hide, stays behind. */
        if (!is_inside)
            drop_leave_out(self, file->path, MESSAGE("it is outside the folder that holds manifest.yml"));
        else if (!text_starts_with(label, "dist/") && *label != '.' && !strstr(label, "/."))
            fileset_put(&files, file->bytes, "%s", label);
    }
    ok = ok && (manifest ||
                exchange_refuse(self->exchange, "refused", "%s holds no manifest.yml, so it is not a project",
                                drop_label(self, path)));
    if (ok)
        added_append(drop_tell_added(self, "project", NULL), "files",
                     path == self->root ? "manifest.yml" : drop_label(self, path));
    ok = ok && opening_adopt(self->exchange, &files, "manifest.yml", "add");
    fileset_free(&files);
    fileset_free(&all);
    return ok;
}

/* Whether these could be a plugin's files: some YAML, and neither a project nor a finished pack. */
static bool may_be_setup(const struct fileset *files) {
    bool has_yaml = false;
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->files[i];
        if (text_equal(path_name(file->path), "manifest.yml") || text_equal(file->path, "pack.mcmeta"))
            return false;
        has_yaml = has_yaml || text_ends_with(file->path, ".yml") || text_ends_with(file->path, ".yaml");
    }
    return has_yaml;
}

/* False if the one file or folder of the drop is not a plugin's setup that `import` takes. */
static bool import_setup(struct drop *self, const char *path, struct import *import, struct diag *diag) {
    struct fileset files = {0};
    struct strings labels = {0};
    bool is_zip = text_ends_with(path, ".zip") && file_kind(self->store, path) == FILE_REGULAR;
    if (is_zip && drop_read(self, path))
        unpack_zip(buffer_bytes(&self->contents), &files, diag);
    else
        uploads_list(self->store, path, &labels);
    for (size_t i = 0; i < labels.count; i++)
        fileset_put(&files, (struct bytes){0}, "%s", labels.items[i]);
    bool is_setup = may_be_setup(&files);
    struct host *unpacked = memory_host_new(NULL);
    for (size_t i = 0; is_setup && is_zip && i < files.count; i++) {
        const char *file = drop_join(self, "/setup", files.files[i].path);
        file_write_with_folders(unpacked, file, files.files[i].bytes, WRITE_QUICK);
    }
    struct strings tops = {0};
    if (is_zip)
        folder_list(unpacked, "/setup", &tops);
    const char *start = !is_zip           ? path
                        : tops.count == 1 ? drop_join(self, "/setup", tops.items[0])
                                          : "/setup";
    is_setup = is_setup && import_make(is_zip ? unpacked : self->store, import, start, diag) && import->count;
    strings_free(&tops);
    memory_host_free(unpacked);
    strings_free(&labels);
    fileset_free(&files);
    return is_setup;
}

static bool take_setup(struct drop *self, const char *path, const struct import *import,
                       const struct diag *diag) {
    if (!may_open(self))
        return false;
    json_t *added = drop_tell_added(self, "project", NULL);

    added_append(added, "files", path == self->root ? IMPORT_MANIFEST : drop_label(self, path));
    for (size_t i = 0; i < diag->count; i++)
        added_append(added, "notes", diag->items[i].message);
    const struct strings *lists[] = {&import->old_files, &import->old_shaders};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            added_append(added, "notes",
                         message_format(self->arena,
                                        list ? "When you install this pack, remove this from the server, "
                                               "unless it has other effects: %s"
                                             : "When you install this pack, remove this from the server: %s",
                                        lists[list]->items[i]));
    json_t *notes = json_object_get(added, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        page_message_shorten(json_array_get(notes, i), self->root);
        page_message_shorten(json_array_get(notes, i), "/setup");
    }
    return opening_adopt(self->exchange, &import->files, IMPORT_MANIFEST, "add");
}

bool dropped_project_find(struct drop *self, bool *ok) {
    if (file_kind(self->store, drop_join(self, self->root, "manifest.yml"))) {
        *ok = dropped_project_take(self, self->root);
        return true;
    }
    struct strings tops = {0};
    struct import import = {0};
    struct diag of_import = {0};
    folder_list(self->store, self->root, &tops);
    const char *top = tops.count == 1 ? drop_join(self, self->root, tops.items[0]) : self->root;
    bool is_setup = import_setup(self, top, &import, &of_import);
    if (is_setup)
        *ok = take_setup(self, top, &import, &of_import);
    diag_free(&of_import);
    import_free(&import);
    strings_free(&tops);
    return is_setup;
}
