#include "studio/session/overlay.h"

#include "base/util/path.h"
#include "pack/lock/lock.h"

#include <errno.h>
#include <string.h>

/* No disk has this number. */
#define NEW_FOLDERS_VOLUME (UINT64_MAX - 1)

struct overlay {
    struct host host;
    const struct draft *draft;
    char *prefix;    /* the project's folder, with a closing slash */
    json_t *texts;   /* the manifest and the lock file, by their whole paths */
    json_t *files;   /* as project_pending_files gives them */
    json_t *folders; /* that hold any of those, by path; each is a set of names */
};

/* What the overlay has for a path. At most one is set. */
struct found {
    const json_t *text, *file, *folder;
};

static struct overlay *overlay_of(struct host *host) {
    return (struct overlay *)host;
}

static struct host *lower(struct host *host) {
    return overlay_of(host)->draft->host;
}

static struct found find(struct host *host, const char *path) {
    const struct overlay *self = overlay_of(host);
    struct found found = {.text = json_object_get(self->texts, path)};
    size_t length = strlen(self->prefix);
    bool is_root = strncmp(path, self->prefix, length - 1) == 0 && !path[length - 1];
    if (found.text || !(is_root || text_starts_with(path, self->prefix)))
        return found;
    char *inner = path_tidy(is_root ? "" : path + length);
    found.file = json_object_get(self->files, inner);
    found.folder = json_object_get(self->folders, *inner ? inner : ".");
    free(inner);
    return found;
}

static int overlay_status(struct host *host, const char *path, struct file_status *status) {
    struct found found = find(host, path);
    if (json_is_null(found.text) || json_is_null(found.file))
        return ENOENT;
    if (found.file) {
        char *stored = draft_file_path(overlay_of(host)->draft, json_string_value(found.file));
        int error = file_status(overlay_of(host)->draft->store, stored, status);
        free(stored);
        return error;
    }
    int error = file_status(lower(host), path, status);
    if (!found.text && !(found.folder && error))
        return error;
    if (error)
        status->identity =
            (struct file_identity){NEW_FOLDERS_VOLUME, (uintptr_t)(found.text ? found.text : found.folder)};
    status->kind = found.text ? FILE_REGULAR : FILE_FOLDER;
    status->size = json_string_length(found.text);
    return 0;
}

static bool overlay_is_link(struct host *host, const char *path) {
    return !find(host, path).file && file_is_link(lower(host), path);
}

static char *overlay_real_path(struct host *host, const char *path) {
    struct found found = find(host, path);
    if (json_is_null(found.text) || json_is_null(found.file))
        return NULL;
    char *real = found.file ? NULL : file_real_path(lower(host), path);
    return real || !(found.text || found.file || found.folder) ? real : path_tidy(path);
}

static int overlay_read(struct host *host, const char *path, size_t limit, struct buffer *contents) {
    struct found found = find(host, path);
    if (json_is_null(found.text) || json_is_null(found.file))
        return ENOENT;
    if (found.text && json_string_length(found.text) > limit)
        return EFBIG;
    if (found.text) {
        buffer_add(contents, json_string_value(found.text), json_string_length(found.text));
        return 0;
    }
    if (!found.file)
        return file_read(lower(host), path, limit, contents);
    char *stored = draft_file_path(overlay_of(host)->draft, json_string_value(found.file));
    int error = file_read(overlay_of(host)->draft->store, stored, limit, contents);
    free(stored);
    return error;
}

static int overlay_list(struct host *host, const char *path, struct strings *names) {
    const json_t *folder = find(host, path).folder;
    if (!folder)
        return lower(host)->list(lower(host), path, names);
    struct strings below = {0};
    int error = lower(host)->list(lower(host), path, &below);
    for (size_t i = 0; i < below.count; i++)
        if (!json_object_get(folder, below.items[i]))
            strings_add(names, mem_string(below.items[i]));
    const char *name;
    json_t *is_there;
    json_object_foreach((json_t *)folder, name, is_there) {
        if (json_is_true(is_there))
            strings_add(names, mem_string(name));
    }
    strings_free(&below);
    return error == ENOENT ? 0 : error;
}

static int pass_write(struct host *host, const char *path, struct bytes contents, enum write_mode mode) {
    return file_write(lower(host), path, contents, mode);
}

static int pass_move(struct host *host, const char *from, const char *to) {
    return file_move(lower(host), from, to);
}

static int pass_remove_file(struct host *host, const char *path) {
    return file_remove(lower(host), path);
}

static int pass_make_folder(struct host *host, const char *path) {
    return lower(host)->make_folder(lower(host), path);
}

static int pass_remove_folder(struct host *host, const char *path) {
    return folder_remove_if_empty(lower(host), path);
}

static int pass_check_writable(struct host *host, const char *path) {
    return folder_check_writable(lower(host), path);
}

static intptr_t pass_lock(struct host *host, const char *path) {
    return folder_lock(lower(host), path);
}

static void pass_unlock(struct host *host, intptr_t lock) {
    folder_unlock(lower(host), lock);
}

static void pass_run(struct host *host, const struct tasks *tasks) {
    host_run(lower(host), tasks);
}

static bool pass_attempt(struct host *host, void (*work)(void *context), void *context) {
    return host_attempt(lower(host), work, context);
}

static void enter(struct overlay *self, const char *path, bool is_there) {
    char *holder = path_folder(path);
    if (!json_object_get(self->folders, holder))
        json_object_set_new_nocheck(self->folders, holder, json_object());
    json_object_set_new_nocheck(json_object_get(self->folders, holder), path_name(path),
                                json_boolean(is_there));
    if (is_there && !text_equal(holder, "."))
        enter(self, holder, true);
    free(holder);
}

struct host *overlay_new(const struct project *project, const json_t *version, struct bytes lock,
                         const struct draft *draft) {
    struct overlay *self = mem_alloc(1, sizeof *self);
    char *folder = path_folder(project->path), *lock_path = lock_path_for(project->path);
    *self = (struct overlay){
        .host = {.status = overlay_status,
                 .is_link = overlay_is_link,
                 .real_path = overlay_real_path,
                 .read = overlay_read,
                 .list = overlay_list,
                 .write = pass_write,
                 .move = pass_move,
                 .remove_file = pass_remove_file,
                 .make_folder = pass_make_folder,
                 .remove_folder = pass_remove_folder,
                 .check_writable = pass_check_writable,
                 .lock = pass_lock,
                 .unlock = pass_unlock,
                 .run = pass_run,
                 .attempt = pass_attempt},
        .draft = draft,
        .prefix = path_join(folder, ""),
        .texts = json_object(),
        .files = project_pending_files(project, version),
        .folders = json_pack("{s:{}}", "."),
    };
    json_object_set_nocheck(self->texts, project->path, json_object_get(version, "text"));
    json_object_set_new_nocheck(self->texts, lock_path, json_of_bytes(lock));
    const char *path;
    json_t *name;
    json_object_foreach(self->files, path, name) {
        enter(self, path, !json_is_null(name));
    }
    free(lock_path);
    free(folder);
    return &self->host;
}

void overlay_free(struct host *host) {
    struct overlay *self = overlay_of(host);
    if (!self)
        return;
    json_decref(self->texts);
    json_decref(self->files);
    json_decref(self->folders);
    free(self->prefix);
    free(self);
}
