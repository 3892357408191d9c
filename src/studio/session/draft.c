#include "studio/session/draft.h"

#include "base/util/limits.h"
#include "base/util/memory_host.h"
#include "base/util/path.h"
#include "base/util/strmap.h"
#include "pack/lock/lock.h"

#include <errno.h>
#include <inttypes.h>
#include <xxhash.h>

#define FILES "files"

/* Studios that are open on one project, or on none, at one time. */
#define MOST_STUDIOS 64

char *draft_folder_for(const char *work_folder, const char *path, int number) {
    return path ? mem_format("%s/%016" PRIx64 "-%d", work_folder, project_hash(bytes_of_string(path)), number)
                : mem_format("%s/new-%d", work_folder, number);
}

static bool claim(struct draft *draft, const struct draft_options *options, const char *path,
                  bool with_record) {
    for (int number = 1; number <= MOST_STUDIOS; number++) {
        char *folder = draft_folder_for(options->work_folder, path, number);
        bool is_free = record_exists(draft->host, folder) == with_record &&
                       !folder_make(draft->host, folder) && !folder_check_writable(draft->host, folder);
        draft->is_locked = is_free && options->try_lock && options->try_lock(folder, &draft->lock);
        if (draft->is_locked || (is_free && !options->try_lock)) {
            draft->folder = file_real_path(draft->host, folder);
            draft->has_record = with_record;
        }
        free(folder);
        if (draft->folder)
            return true;
    }
    return false;
}

struct draft *draft_open(const struct draft_options *options, const char *path, bool resume) {
    struct draft *draft = mem_alloc(1, sizeof *draft);
    draft->store = draft->host = options->host;
    if (!options->work_folder ||
        !((resume && claim(draft, options, path, true)) || claim(draft, options, path, false))) {
        draft->store = memory_host_new(NULL);
        draft->folder = mem_string("/packgen-draft");
        folder_make(draft->store, draft->folder);
    }
    return draft;
}

static char *draft_file_path(const struct draft *draft, const char *name) {
    return mem_format("%s/" FILES "/%s", draft->folder, name);
}

char *draft_uploads(const struct draft *draft) {
    return path_join(draft->folder, "uploads");
}

static char *content_hash(struct bytes contents) {
    XXH128_hash_t hash = XXH3_128bits(contents.data, contents.size);
    return mem_format("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

bool draft_names(const char *name, struct bytes contents) {
    char *hash = content_hash(contents);
    bool names = name && text_starts_with(name, hash);
    free(hash);
    return names;
}

static int store_file(struct draft *draft, const char *name, struct bytes contents) {
    char *path = draft_file_path(draft, name);
    int error = folder_make_for(draft->store, path);
    if (!error && (!contents.size || file_size(draft->store, path) != contents.size))
        error = file_write(draft->store, path, contents, WRITE_QUICK);
    free(path);
    return error;
}

json_t *draft_add_file(struct draft *draft, const char *path, struct bytes contents, struct diag *diag) {
    /* Equal contents at two paths stay two files, as they will be once saved. */
    char *hash = content_hash(contents);
    json_t *name = json_sprintf("%s-%08" PRIx32, hash, (uint32_t)project_hash(bytes_of_string(path)));
    free(hash);
    int error = store_file(draft, json_string_value(name), contents);
    if (!error)
        return name;
    diag_error(diag, "cannot keep %s in %s: %s", path, draft->folder, file_problem(error));
    json_decref(name);
    return NULL;
}

int draft_read_file(const struct draft *draft, const char *name, struct buffer *contents) {
    char *path = draft_file_path(draft, name);
    int error = file_read(draft->store, path, MAX_IMAGE_BYTES, contents);
    free(path);
    return error ? error : draft_names(name, buffer_bytes(contents)) ? 0 : EIO;
}

struct host *draft_host_for(const struct draft *draft, const struct project *project,
                            const struct version *version, struct bytes lock) {
    struct host *host = memory_host_new(draft->host);
    struct arena arena = {0};
    const char *folder = arena_keep(&arena, path_folder(project->path)), *label;
    json_t *files = project_pending_files(project, version), *name;
    json_object_foreach(files, label, name) {
        const char *path = arena_keep(&arena, path_join(folder, label));
        if (json_is_null(name))
            memory_host_put(host, path, (struct bytes){0});
        else
            memory_host_lend(host, path, draft->store,
                             arena_keep(&arena, draft_file_path(draft, json_string_value(name))));
    }
    memory_host_put(host, project->path, version->text);
    memory_host_put(host, arena_keep(&arena, lock_path_for(project->path)), lock);
    json_decref(files);
    arena_free(&arena);
    return host;
}

static void list_files(const struct draft *draft, struct strings *names) {
    char *folder = path_join(draft->folder, FILES);
    folder_list(draft->store, folder, names);
    free(folder);
}

void draft_move_files(struct draft *from, struct draft *to) {
    struct strings names = {0};
    struct buffer contents = {0};
    list_files(from, &names);
    for (size_t i = 0; i < names.count; i++)
        if (!draft_read_file(from, names.items[i], &contents))
            store_file(to, names.items[i], buffer_bytes(&contents));
    buffer_free(&contents);
    strings_free(&names);
}

static void note_used(struct strmap *used, json_t *files) {
    const char *path;
    json_t *value;
    json_object_foreach(files, path, value) {
        const json_t *names[] = {value, json_array_get(value, 0), json_array_get(value, 1)};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (json_is_string(names[i]))
                strmap_add(used, json_string_value(names[i]));
    }
}

/* Removes the pictures that only forgotten steps had. */
static void remove_unused_files(struct draft *draft, const struct project *project) {
    struct strmap used = {0};
    struct strings names = {0};
    for (size_t i = 0; i < project->count; i++)
        note_used(&used, project->versions[i]->files);
    note_used(&used, project->written);
    list_files(draft, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *file = draft_file_path(draft, names.items[i]);
        if (!strmap_get(&used, names.items[i], NULL))
            file_remove(draft->store, file);
        free(file);
    }
    strings_free(&names);
    strmap_free(&used);
}

bool draft_keep(struct draft *draft, const struct project *project) {
    /* Once there is a record it stays up to date, as it also holds the ids of the parts. */
    if (!draft->has_record && !project_is_unsaved(project))
        return true;
    if (draft->store != draft->host)
        return false;
    draft->has_record = true;
    return record_write(&draft->record, draft->store, draft->folder, project);
}

bool draft_load(struct draft *draft, struct project *project) {
    bool ok = draft->has_record && record_read(&draft->record, draft->store, draft->folder, project);
    remove_unused_files(draft, project);
    project->recovered = ok && project_is_unsaved(project);
    return ok;
}

void draft_close(struct draft *draft, bool keep) {
    if (!draft)
        return;
    char *uploads = draft_uploads(draft);
    folder_remove(draft->store, keep ? uploads : draft->folder);
    free(uploads);
    if (draft->is_locked)
        folder_unlock(draft->host, draft->lock);
    if (draft->store != draft->host)
        memory_host_free(draft->store);
    record_free(&draft->record);
    free(draft->folder);
    free(draft);
}
