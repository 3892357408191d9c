#include "studio/session/draft.h"

#include "base/util/limits.h"
#include "base/util/memory_host.h"
#include "base/util/path.h"
#include "base/util/strmap.h"
#include "pack/lock/lock.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

/* A line of JSON, then the manifest's bytes, then the lock file's. */
#define RECORD "record"
#define RECORD_FORMAT 1
#define MOST_RECORD_BYTES (256 * MIB)
#define FILES "files"

/* Studios that are open on one project, or on none, at one time. */
#define MOST_STUDIOS 64

static bool holds_record(struct host *host, const char *folder) {
    char *path = path_join(folder, RECORD);
    bool holds = file_kind(host, path) == FILE_REGULAR;
    free(path);
    return holds;
}

static bool claim(struct draft *draft, const struct draft_options *options, const char *key,
                  bool with_record) {
    for (int number = 1; number <= MOST_STUDIOS; number++) {
        char *folder = mem_format("%s/%s-%d", options->work_folder, key, number);
        bool is_free = holds_record(draft->host, folder) == with_record &&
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
    char *key = path ? mem_format("%016" PRIx64, project_hash(bytes_of_string(path))) : mem_string("new");
    if (!options->work_folder ||
        !((resume && claim(draft, options, key, true)) || claim(draft, options, key, false))) {
        draft->store = memory_host_new(NULL);
        draft->folder = mem_string("/packgen-draft");
        folder_make(draft->store, draft->folder);
    }
    free(key);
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

/* Undo does not outlast a run, so only the present version needs its files. */
static void remove_unused_files(struct draft *draft, json_t *files) {
    struct strmap used = {0};
    struct strings names = {0};
    const char *path;
    json_t *name;
    json_object_foreach(files, path, name) {
        strmap_add(&used, json_is_string(name) ? json_string_value(name) : "");
    }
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

/* Takes over `files`. */
static json_t *write_version(const struct version *version, json_t *files) {
    return json_pack("{s:O, s:O, s:O, s:O, s:O, s:o, s:o, s:o}", "entries", version->entries, "aliases",
                     version->aliases, "aside", version->aside, "blame", version->blame, "patterns",
                     version->patterns, "files", files, "lineage", json_sprintf("%zu", version->lock),
                     "origin", json_sprintf("%zu", version->origin));
}

static void write_record(const struct project *project, struct buffer *record) {
    const struct version *version = project_version(project);
    const struct baseline *saved = &project->saved;
    struct bytes text = version->text, lock_text = project_lock(project)->text;
    json_t *head = json_pack(
        "{s:i, s:o, s:I, s:b, s:O, s:b, s:o, s:[I, I, I], s:O?, s:O?}", "format", RECORD_FORMAT, "version",
        write_version(version, project_pending_files(project, version)), "text_size", (json_int_t)text.size,
        "has_lock", lock_text.data != NULL, "lock_ids", project_lock(project)->ids, "renamed",
        project->renamed, "saved", write_version(saved->version, json_object()), "hashes",
        (json_int_t)saved->text, (json_int_t)saved->file, (json_int_t)saved->lock, "parts", saved->parts,
        "animation_ids", saved->animation_ids);
    char *line = json_dumps(head, JSON_COMPACT);
    json_decref(head);
    if (!line)
        return;
    buffer_format(record, "%s\n", line);
    buffer_add(record, text.data, text.size);
    buffer_add(record, lock_text.data, lock_text.size);
    free(line);
}

bool draft_keep(struct draft *draft, const struct project *project) {
    /* Once there is a record it stays up to date, as it also holds the ids of the parts. */
    if (!draft->has_record && !project_is_unsaved(project))
        return true;
    if (draft->store != draft->host)
        return false;
    struct buffer record = {0};
    write_record(project, &record);
    uint64_t hash = project_hash(buffer_bytes(&record));
    bool kept = record.size;
    if (kept && hash != draft->record_hash) {
        char *path = path_join(draft->folder, RECORD);
        draft->has_record = true;
        draft->record_hash = 0;
        kept = !file_write(draft->store, path, buffer_bytes(&record), WRITE_ATOMIC);
        draft->record_hash = kept ? hash : 0;
        free(path);
    }
    buffer_free(&record);
    return kept;
}

/* False if it is damaged. The version borrows the values. */
static bool read_version(json_t *value, struct version *version) {
    *version = (struct version){0};
    return json_unpack(value, "{s:[], s:{}, s:{}, s:{}, s:{}, s:{}}", "entries", "aliases", "files", "aside",
                       "blame", "patterns") == 0 &&
           json_unpack(value, "{s:o, s:o, s:o, s:o, s:o, s:o}", "entries", &version->entries, "aliases",
                       &version->aliases, "files", &version->files, "aside", &version->aside, "blame",
                       &version->blame, "patterns", &version->patterns) == 0;
}

static bool differ_in(const json_t *a, const json_t *b, const char *member) {
    return !json_equal(json_object_get(a, member), json_object_get(b, member));
}

static bool read_record(struct bytes record, struct project *project) {
    const uint8_t *end = record.size ? memchr(record.data, '\n', record.size) : NULL;
    size_t head_size = end ? (size_t)(end - record.data) + 1 : 0, rest = record.size - head_size;
    json_t *head = end ? json_loadb((const char *)record.data, head_size, 0, NULL) : NULL;
    json_t *version, *ids, *saved, *parts, *animation_ids;
    struct version present, on_disk;
    json_int_t size, hashes[3];
    int format, has_lock, renamed;
    bool ok = json_unpack(head, "{s:i, s:o, s:I, s:b, s:o, s:b, s:o, s:[I, I, I], s:o, s:o}", "format",
                          &format, "version", &version, "text_size", &size, "has_lock", &has_lock, "lock_ids",
                          &ids, "renamed", &renamed, "saved", &saved, "hashes", &hashes[0], &hashes[1],
                          &hashes[2], "parts", &parts, "animation_ids", &animation_ids) == 0 &&
              format == RECORD_FORMAT && size >= 0 && (uint64_t)size <= rest && json_is_object(ids) &&
              read_version(version, &present) && read_version(saved, &on_disk);
    if (ok) {
        const uint8_t *text = record.data + head_size;
        /* The history before is gone, so all that counts is whether these two versions agree. */
        on_disk.lock = differ_in(version, saved, "lineage");
        on_disk.origin = differ_in(version, saved, "origin");
        project_push(project, version_copy(&present, (struct bytes){text, (size_t)size}), NULL);
        project->written = json_object();
        project->renamed = renamed;
        project->saved = (struct baseline){version_copy(&on_disk, (struct bytes){0}),
                                           (uint64_t)hashes[0],
                                           (uint64_t)hashes[1],
                                           (uint64_t)hashes[2],
                                           json_is_object(parts) ? json_incref(parts) : NULL,
                                           json_is_object(animation_ids) ? json_incref(animation_ids) : NULL};
        project_set_lock(
            project, 0, has_lock ? (struct bytes){text + size, rest - (size_t)size} : (struct bytes){0}, ids);
        project_set_lock(project, 1, (struct bytes){0}, NULL);
    }
    json_decref(head);
    return ok;
}

bool draft_load(struct draft *draft, struct project *project) {
    struct buffer record = {0};
    char *path = path_join(draft->folder, RECORD);
    bool ok = draft->has_record && !file_read(draft->store, path, MOST_RECORD_BYTES, &record) &&
              read_record(buffer_bytes(&record), project);
    remove_unused_files(draft, ok ? project_version(project)->files : NULL);
    project->recovered = ok && project_is_unsaved(project);
    buffer_free(&record);
    free(path);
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
    free(draft->folder);
    free(draft);
}
