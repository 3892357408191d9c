#include "studio/session/record.h"

#include "base/util/limits.h"
#include "base/util/path.h"

#include <inttypes.h>
#include <string.h>

#define RECORD "record"
#define STEPS "steps"
#define RECORD_FORMAT 1
#define MOST_RECORD_BYTES (256 * MIB)
#define MOST_STORED_STEPS 100
#define MOST_STORED_BYTES (8 * MIB)

bool record_exists(struct host *host, const char *folder) {
    char *path = path_join(folder, RECORD);
    bool exists = file_kind(host, path) == FILE_REGULAR;
    free(path);
    return exists;
}

static char *step_path(const char *folder, uint64_t name) {
    return mem_format("%s/" STEPS "/%016" PRIx64, folder, name);
}

static json_t *write_version(const struct version *version) {
    return json_pack("{s:O, s:O, s:O, s:O, s:O, s:O, s:o, s:O*, s:O*}", "entries", version->entries,
                     "aliases", version->aliases, "aside", version->aside, "blame", version->blame,
                     "patterns", version->patterns, "files", version->files, "lineage",
                     json_sprintf("%zu", version->lock), "keys", version->step.keys, "ids",
                     version->step.ids);
}

/* Takes over `head`. False if it holds a name that is not UTF-8. */
static bool write_head(struct buffer *out, json_t *head) {
    char *line = json_dumps(head, JSON_COMPACT);
    json_decref(head);
    if (!line)
        return false;
    buffer_format(out, "%s\n", line);
    free(line);
    return true;
}

static void add_step(struct record *record, struct stored_step step) {
    APPEND(record->steps, record->step_count, step);
    step.version->users++;
}

/* Its name is 0 if it cannot be stored in `room` bytes. */
static struct stored_step store_step(const struct record *record, struct host *host, const char *folder,
                                     struct version *version, size_t room) {
    for (size_t i = 0; i < record->step_count; i++)
        if (record->steps[i].version == version)
            return record->steps[i].size <= room ? record->steps[i] : (struct stored_step){0};
    struct stored_step step = {0};
    struct buffer contents = {0};
    if (version->text.size < room && write_head(&contents, write_version(version)) &&
        contents.size <= room - version->text.size) {
        buffer_add(&contents, version->text.data, version->text.size);
        uint64_t name = project_hash(buffer_bytes(&contents));
        char *path = step_path(folder, name);
        if (!file_write_with_folders(host, path, buffer_bytes(&contents), WRITE_QUICK))
            step = (struct stored_step){version, name, contents.size};
        free(path);
    }
    buffer_free(&contents);
    return step;
}

/* Lists the names of the steps that undo, and of those that redo, would reach, the nearest first. The record
 * holds one lock file, so a version with another ends the history. */
static void store_steps(struct record *next, const struct record *record, struct host *host,
                        const char *folder, const struct project *project, json_t *names[2]) {
    size_t room = MOST_STORED_BYTES;
    bool has_ended[2] = {false, false};
    for (size_t turn = 0; next->step_count < MOST_STORED_STEPS && !(has_ended[0] && has_ended[1]); turn++) {
        size_t side = turn % 2, distance = turn / 2 + 1;
        size_t index = side ? project->at + distance : project->at - distance;
        struct stored_step step = {0};
        if (!has_ended[side] && index < project->count &&
            project->versions[index]->lock == project_version(project)->lock)
            step = store_step(record, host, folder, project->versions[index], room);
        has_ended[side] = !step.name;
        if (step.name) {
            room -= step.size;
            add_step(next, step);
            json_array_append_new(names[side], json_integer((json_int_t)step.name));
        }
    }
}

static bool holds_step(const struct record *record, uint64_t name) {
    for (size_t i = 0; i < record->step_count; i++)
        if (record->steps[i].name == name)
            return true;
    return false;
}

static void remove_other_steps(const struct record *record, struct host *host, const char *folder) {
    struct strings names = {0};
    char *steps = path_join(folder, STEPS);
    folder_list(host, steps, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(steps, names.items[i]);
        if (!holds_step(record, strtoull(names.items[i], NULL, 16)))
            file_remove(host, path);
        free(path);
    }
    free(steps);
    strings_free(&names);
}

/* Takes over `steps`. */
static bool write_present(struct buffer *out, const struct project *project, json_t *steps[2]) {
    const struct version *version = project_version(project);
    const struct baseline *saved = &project->saved;
    struct bytes text = version->text, lock_text = project_lock(project)->text;
    json_t *head = json_pack(
        "{s:i, s:o, s:I, s:b, s:O, s:b, s:o, s:[I, I, I], s:O?, s:O?, s:O, s:O, s:o, s:o}", "format",
        RECORD_FORMAT, "version", write_version(version), "text_size", (json_int_t)text.size, "has_lock",
        lock_text.data != NULL, "lock_ids", project_lock(project)->ids, "renamed", project->renamed, "saved",
        write_version(saved->version), "hashes", (json_int_t)saved->text, (json_int_t)saved->file,
        (json_int_t)saved->lock, "parts", saved->parts, "animation_ids", saved->animation_ids, "written",
        project->written, "replaceable", project->replaceable, "undo", steps[0], "redo", steps[1]);
    if (!write_head(out, head))
        return false;
    buffer_add(out, text.data, text.size);
    buffer_add(out, lock_text.data, lock_text.size);
    return true;
}

bool record_write(struct record *record, struct host *host, const char *folder,
                  const struct project *project) {
    struct record next = {0}, before = *record;
    struct buffer contents = {0};
    json_t *steps[2] = {json_array(), json_array()};
    store_steps(&next, record, host, folder, project, steps);
    bool ok = write_present(&contents, project, steps);
    uint64_t hash = project_hash(buffer_bytes(&contents));
    /* From here on memory may run out between any two changes to the folder. */
    *record = next;
    if (ok && hash != before.hash) {
        char *path = path_join(folder, RECORD);
        ok = !file_write(host, path, buffer_bytes(&contents), WRITE_ATOMIC);
        free(path);
        if (ok)
            remove_other_steps(record, host, folder);
    }
    record->hash = ok ? hash : 0;
    record_free(&before);
    buffer_free(&contents);
    return ok;
}

/* Parses the first line of `contents`, which becomes the rest. NULL if it is damaged. */
static json_t *read_head(struct bytes *contents) {
    const uint8_t *start = contents->data, *end = contents->size ? memchr(start, '\n', contents->size) : NULL;
    if (!end)
        return NULL;
    size_t size = (size_t)(end - start) + 1;
    *contents = (struct bytes){start + size, contents->size - size};
    return json_loadb((const char *)start, size, 0, NULL);
}

/* NULL if it is damaged. */
static struct version *read_version(json_t *value, struct bytes text) {
    struct version parts = {0};
    if (json_unpack(value, "{s:[], s:{}, s:{}, s:{}, s:{}, s:{}, s?[], s?[]}", "entries", "aliases", "files",
                    "aside", "blame", "patterns", "keys", "ids") ||
        json_unpack(value, "{s:o, s:o, s:o, s:o, s:o, s:o}", "entries", &parts.entries, "aliases",
                    &parts.aliases, "files", &parts.files, "aside", &parts.aside, "blame", &parts.blame,
                    "patterns", &parts.patterns))
        return NULL;
    struct version *version = version_copy(&parts, text);
    version->step.keys = json_incref(json_object_get(value, "keys"));
    version->step.ids = json_incref(json_object_get(value, "ids"));
    return version;
}

/* Adds steps to the record up to the first that is damaged, and returns how many. */
static size_t read_steps(struct record *record, struct host *host, const char *folder, const json_t *names) {
    size_t count = 0;
    struct buffer file = {0};
    for (; count < json_array_size(names) && count < MOST_STORED_STEPS; count++) {
        uint64_t name = (uint64_t)json_integer_value(json_array_get(names, count));
        char *path = step_path(folder, name);
        bool is_whole =
            !file_read(host, path, MOST_STORED_BYTES, &file) && project_hash(buffer_bytes(&file)) == name;
        free(path);
        struct bytes text = buffer_bytes(&file);
        json_t *head = is_whole ? read_head(&text) : NULL;
        struct version *version = read_version(head, text);
        json_decref(head);
        if (!version)
            break;
        APPEND(record->steps, record->step_count, (struct stored_step){version, name, file.size});
    }
    buffer_free(&file);
    return count;
}

/* Takes over `present`. */
static void read_history(struct record *record, struct host *host, const char *folder, const json_t *head,
                         struct version *present, struct project *project) {
    size_t undos = read_steps(record, host, folder, json_object_get(head, "undo"));
    size_t redos = read_steps(record, host, folder, json_object_get(head, "redo"));
    project->count = undos + 1 + redos;
    project->at = undos;
    project->versions = mem_alloc(project->count, sizeof(struct version *));
    project->versions[undos] = present;
    for (size_t i = 0; i < record->step_count; i++) {
        project->versions[i < undos ? undos - 1 - i : i + 1] = record->steps[i].version;
        record->steps[i].version->users++;
    }
    for (size_t i = 0; i < project->count; i++)
        project->versions[i]->step.action = "restored";
}

static bool differ_in(const json_t *a, const json_t *b, const char *member) {
    return !json_equal(json_object_get(a, member), json_object_get(b, member));
}

static json_t *map_in(const json_t *head, const char *member) {
    json_t *map = json_object_get(head, member);
    return json_is_object(map) ? json_incref(map) : json_object();
}

/* Version 0.1.0 stored no `written`, `replaceable`, `undo` or `redo`. */
static bool read_project(struct record *record, struct host *host, const char *folder, struct bytes rest,
                         struct project *project) {
    json_t *head = read_head(&rest), *version, *ids, *saved, *parts, *animation_ids;
    json_int_t size, hashes[3];
    int format, has_lock, renamed;
    bool ok = json_unpack(head, "{s:i, s:o, s:I, s:b, s:o, s:b, s:o, s:[I, I, I], s:o, s:o}", "format",
                          &format, "version", &version, "text_size", &size, "has_lock", &has_lock, "lock_ids",
                          &ids, "renamed", &renamed, "saved", &saved, "hashes", &hashes[0], &hashes[1],
                          &hashes[2], "parts", &parts, "animation_ids", &animation_ids) == 0 &&
              format == RECORD_FORMAT && size >= 0 && (uint64_t)size <= rest.size && json_is_object(ids);
    struct version *present = ok ? read_version(version, (struct bytes){rest.data, (size_t)size}) : NULL,
                   *on_disk = present ? read_version(saved, (struct bytes){0}) : NULL;
    if (on_disk) {
        /* Every stored step has the present lock file, so all that counts is whether the disk has it too. */
        on_disk->lock = differ_in(version, saved, "lineage");
        read_history(record, host, folder, head, present, project);
        project->written = map_in(head, "written");
        project->replaceable = map_in(head, "replaceable");
        project->renamed = renamed;
        project->saved = (struct baseline){on_disk,
                                           (uint64_t)hashes[0],
                                           (uint64_t)hashes[1],
                                           (uint64_t)hashes[2],
                                           json_is_object(parts) ? json_incref(parts) : NULL,
                                           json_is_object(animation_ids) ? json_incref(animation_ids) : NULL};
        const struct bytes lock = {rest.data + size, rest.size - (size_t)size};
        project_set_lock(project, 0, has_lock ? lock : (struct bytes){0}, ids);
        project_set_lock(project, 1, (struct bytes){0}, NULL);
    } else {
        version_release(present);
    }
    json_decref(head);
    return on_disk;
}

bool record_read(struct record *record, struct host *host, const char *folder, struct project *project) {
    struct buffer contents = {0};
    char *path = path_join(folder, RECORD);
    bool ok = !file_read(host, path, MOST_RECORD_BYTES, &contents) &&
              read_project(record, host, folder, buffer_bytes(&contents), project);
    record->hash = ok ? project_hash(buffer_bytes(&contents)) : 0;
    buffer_free(&contents);
    free(path);
    return ok;
}

void record_free(struct record *record) {
    for (size_t i = 0; i < record->step_count; i++)
        version_release(record->steps[i].version);
    free(record->steps);
    *record = (struct record){0};
}
