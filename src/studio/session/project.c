#include "studio/session/project.h"

#include "base/util/limits.h"
#include "base/util/strmap.h"
#include "project/edit/edit.h"
#include "project/edit/typed.h"

#include <inttypes.h>
#include <xxhash.h>

#define MOST_STEPS 1000
#define MOST_HISTORY_BYTES (64 * MIB)

uint64_t project_hash(struct bytes contents) {
    return contents.data ? XXH3_64bits(contents.data, contents.size) | 1 : 0;
}

json_t *json_of_bytes(struct bytes bytes) {
    return bytes.data ? json_stringn_nocheck((const char *)bytes.data, bytes.size) : json_null();
}

struct bytes bytes_of_json(const json_t *value) {
    return (struct bytes){(const uint8_t *)json_string_value(value), json_string_length(value)};
}

struct bytes version_text(const json_t *version) {
    return bytes_of_json(json_object_get(version, "text"));
}

/* For each entry, a word that follows from its name and source and that no other entry has. */
static json_t *describe_entries(struct bytes text) {
    struct document document;
    struct diag shown_later = {0};
    struct strmap counts = {0};
    json_t *words = json_array();
    const struct field *list =
        edit_open(&document, text, "", &shown_later) ? edit_find_section(&document, KEY_ANIMATIONS) : NULL;
    for (size_t i = 0; list && list->kind == NODE_LIST && i < list->count; i++) {
        struct field *values[ALL_KEYS] = {0};
        edit_gather_all(list->items[i], IN_ENTRY, values);
        uint64_t hash = 0;
        for (enum key key = KEY_NAME; key <= KEY_SHEET; key++) {
            struct bytes typed =
                bytes_of_string(values[key] ? arena_keep(&document.arena, typed_text(key, values[key])) : "");
            hash = XXH3_64bits_withSeed(typed.data, typed.size, hash);
        }
        const char *word = arena_format(&document.arena, "e%010" PRIx64, hash >> 24);
        size_t count = 0;
        strmap_get(&counts, word, &count);
        strmap_put(&counts, word, count + 1);
        json_array_append_new(words, count ? json_sprintf("%s_%zu", word, count) : json_string(word));
    }
    strmap_free(&counts);
    diag_free(&shown_later);
    document_free(&document);
    return words;
}

static void keep_ids(json_t *ids, const json_t *earlier) {
    json_t *words = describe_entries(version_text(earlier)), *by_word = json_object(), *id;
    struct strmap taken = {0};
    size_t i;
    json_array_foreach(json_object_get(earlier, "entries"), i, id) {
        strmap_add(&taken, json_string_value(id));
        if (i < json_array_size(words))
            json_object_set(by_word, json_string_value(json_array_get(words, i)), id);
    }
    json_array_foreach(ids, i, id) {
        json_t *kept = json_incref(json_object_get(by_word, json_string_value(id)));
        for (int copy = 2; !kept; copy++) {
            kept = copy == 2 ? json_incref(id) : json_sprintf("%s_r%d", json_string_value(id), copy);
            if (!strmap_add(&taken, json_string_value(kept))) {
                json_decref(kept);
                kept = NULL;
            }
        }
        json_array_set_new(ids, i, kept);
    }
    strmap_free(&taken);
    json_decref(by_word);
    json_decref(words);
}

json_t *version_new(struct bytes text, const json_t *earlier) {
    json_t *ids = describe_entries(text);
    if (earlier)
        keep_ids(ids, earlier);
    return json_pack("{s:o, s:o, s:o, s:{}, s:{}, s:{}, s:{}, s:s, s:s}", "text", json_of_bytes(text),
                     "entries", ids, "aliases",
                     earlier ? json_copy(json_object_get(earlier, "aliases")) : json_object(), "files",
                     "aside", "blame", "patterns", "lineage", "0", "origin", "0");
}

json_t *version_copy(const json_t *version) {
    json_t *copy = json_object(), *value;
    const char *name;
    json_object_foreach((json_t *)version, name, value) {
        json_object_set_new(copy, name, json_is_string(value) ? json_incref(value) : json_copy(value));
    }
    json_object_del(copy, "step");
    return copy;
}

const json_t *project_version(const struct project *project) {
    return json_array_get(project->versions, project->at);
}

static size_t weight(const json_t *version) {
    const size_t member = 64;
    return version_text(version).size + member * json_object_size(json_object_get(version, "files")) +
           sizeof(void *) * json_array_size(json_object_get(version, "entries"));
}

void project_push(struct project *project, json_t *version, const char *action) {
    if (!json_object_get(version, "step"))
        json_object_set_new(version, "step", json_pack("{s:s, s:[], s:[]}", "action", action, "keys", "ids"));
    while (json_array_size(project->versions) > project->at + 1)
        json_array_remove(project->versions, json_array_size(project->versions) - 1);
    json_array_append_new(project->versions, version);
    size_t bytes = 0, count = json_array_size(project->versions);
    for (size_t i = 0; i < count; i++)
        bytes += weight(json_array_get(project->versions, i));
    for (; count > 2 && (count > MOST_STEPS || bytes > MOST_HISTORY_BYTES); count--) {
        bytes -= weight(json_array_get(project->versions, 0));
        json_array_remove(project->versions, 0);
    }
    project->at = count - 1;
}

const json_t *project_lock(const struct project *project) {
    return json_object_get(project->locks, json_get_string(project_version(project), "lineage"));
}

void project_set_lock(struct project *project, const json_t *version, struct bytes text, json_t *ids) {
    json_object_set_new(
        project->locks, json_get_string(version, "lineage"),
        json_pack("{s:o, s:o}", "text", json_of_bytes(text), "ids", ids ? ids : json_object()));
}

void project_start_lineage(struct project *project, json_t *version, struct bytes lock) {
    size_t number = json_object_size(project->locks);
    do
        json_object_set_new(version, "lineage", json_sprintf("%zu", number++));
    while (
        json_object_get(project->locks, json_get_string(version, "lineage")) ||
        json_equal(json_object_get(version, "lineage"), json_object_get(project->saved.version, "lineage")));
    project_set_lock(project, version, lock, NULL);
}

json_t *project_pending_files(const struct project *project, const json_t *version) {
    json_t *files = json_object_get(version, "files"), *pending = json_object(), *value;
    const char *path;
    json_object_foreach(files, path, value) {
        if (!json_equal(value, json_array_get(json_object_get(project->written, path), 1)))
            json_object_set_nocheck(pending, path, value);
    }
    json_object_foreach(project->written, path, value) {
        if (!json_object_get(files, path) && !json_equal(json_array_get(value, 0), json_array_get(value, 1)))
            json_object_set_nocheck(pending, path, json_array_get(value, 0));
    }
    return pending;
}

bool project_is_edited(const struct project *project) {
    json_t *pending = project_pending_files(project, project_version(project));
    bool has_files = json_object_size(pending);
    json_decref(pending);
    return has_files || project_hash(version_text(project_version(project))) != project->saved.text;
}

bool project_is_unsaved(const struct project *project) {
    return project->renamed || project_is_edited(project) ||
           project_hash(bytes_of_json(json_object_get(project_lock(project), "text"))) != project->saved.lock;
}

static void baseline_free(struct baseline *saved) {
    json_decref(saved->version);
    json_decref(saved->parts);
    json_decref(saved->animation_ids);
}

void project_mark_saved(struct project *project, uint64_t file) {
    json_t *version = json_copy((json_t *)project_version(project));
    struct baseline saved = {version, project_hash(version_text(version)), file, .lock = project->saved.lock};
    json_object_del(version, "text");
    baseline_free(&project->saved);
    project->saved = saved;
    project->conflict = project->recovered = false;
}

struct project project_copy(const struct project *project) {
    struct project copy = *project;
    copy.path = mem_string(project->path);
    copy.versions = json_copy(project->versions);
    copy.locks = json_copy(project->locks);
    copy.written = json_copy(project->written);
    json_incref(copy.saved.version);
    json_incref(copy.saved.parts);
    json_incref(copy.saved.animation_ids);
    return copy;
}

void project_free(struct project *project) {
    free(project->path);
    json_decref(project->versions);
    json_decref(project->locks);
    json_decref(project->written);
    baseline_free(&project->saved);
    *project = (struct project){0};
}
