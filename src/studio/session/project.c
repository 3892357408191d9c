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

static struct bytes bytes_copy(struct bytes bytes) {
    return (struct bytes){bytes.data ? mem_copy(bytes.data, bytes.size) : NULL, bytes.size};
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
        edit_gather(list->items[i], IN_ENTRY, values);
        uint64_t hash = 0;
        for (enum key key = KEY_NAME; key <= LAST_SOURCE_KEY; key++) {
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

static void keep_ids(json_t *ids, const struct version *earlier) {
    json_t *words = describe_entries(earlier->text), *by_word = json_object(), *id;
    struct strmap taken = {0};
    size_t i;
    json_array_foreach(earlier->entries, i, id) {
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

struct version *version_new(struct bytes text, const struct version *earlier) {
    json_t *ids = describe_entries(text);
    if (earlier)
        keep_ids(ids, earlier);
    const struct version version = {
        bytes_copy(text), ids,           earlier ? json_copy(earlier->aliases) : json_object(),
        json_object(),    json_object(), json_object(),
        json_object(),    .users = 1};
    return mem_copy(&version, sizeof version);
}

struct version *version_copy(const struct version *version, struct bytes text) {
    const struct version copy = {bytes_copy(text),
                                 json_copy(version->entries),
                                 json_copy(version->aliases),
                                 json_copy(version->files),
                                 json_copy(version->aside),
                                 json_copy(version->blame),
                                 json_copy(version->patterns),
                                 version->lock,
                                 .users = 1};
    return mem_copy(&copy, sizeof copy);
}

static struct version *version_share(struct version *version) {
    version->users++;
    return version;
}

void version_release(struct version *version) {
    if (!version || --version->users)
        return;
    json_t *values[] = {version->entries, version->aliases,  version->files,     version->aside,
                        version->blame,   version->patterns, version->step.keys, version->step.ids};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        json_decref(values[i]);
    free((void *)version->text.data);
    free(version);
}

struct step step_share(const struct step *step) {
    return (struct step){step->action, json_incref(step->keys), json_incref(step->ids), step->mode_was,
                         step->run};
}

const struct version *project_version(const struct project *project) {
    return project->versions[project->at];
}

/* A guess at its memory. */
static size_t weight(const struct version *version) {
    const size_t per_file = 64;
    return version->text.size + per_file * json_object_size(version->files) +
           sizeof(void *) * json_array_size(version->entries);
}

void project_replace(struct project *project, struct version *version) {
    version_release(project->versions[project->at]);
    project->versions[project->at] = version;
}

void project_remove(struct project *project, size_t index) {
    version_release(project->versions[index]);
    for (project->count--; index < project->count; index++)
        project->versions[index] = project->versions[index + 1];
}

void project_push(struct project *project, struct version *version, const char *action) {
    version->step.action = action;
    while (project->count > project->at + 1)
        project_remove(project, project->count - 1);
    project->versions =
        mem_check(reallocarray(project->versions, project->count + 1, sizeof(struct version *)));
    project->versions[project->count++] = version;
    size_t bytes = 0;
    for (size_t i = 0; i < project->count; i++)
        bytes += weight(project->versions[i]);
    while (project->count > 2 && (project->count > MOST_STEPS || bytes > MOST_HISTORY_BYTES)) {
        bytes -= weight(project->versions[0]);
        project_remove(project, 0);
    }
    project->at = project->count - 1;
}

const struct project_lock *project_lock(const struct project *project) {
    return &project->locks[project_version(project)->lock];
}

static void lock_release(const struct project_lock *lock) {
    free((void *)lock->text.data);
    json_decref(lock->ids);
}

size_t project_set_lock(struct project *project, size_t index, struct bytes text, json_t *ids) {
    const struct project_lock lock = {bytes_copy(text), ids ? json_incref(ids) : json_object()};
    if (index == project->lock_count) {
        APPEND(project->locks, project->lock_count, lock);
    } else {
        lock_release(&project->locks[index]);
        project->locks[index] = lock;
    }
    return index;
}

json_t *project_pending_files(const struct project *project, const struct version *version) {
    json_t *files = version->files, *pending = json_object(), *value;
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
    return has_files || project_hash(project_version(project)->text) != project->saved.text;
}

bool project_is_unsaved(const struct project *project) {
    return project->renamed || project_is_edited(project) ||
           project_hash(project_lock(project)->text) != project->saved.lock;
}

bool project_is_blank(const struct project *project) {
    return project->count == 1 && !project->saved.file && !project_lock(project)->text.data &&
           !project_is_edited(project);
}

static void baseline_free(struct baseline *saved) {
    version_release(saved->version);
    json_decref(saved->parts);
    json_decref(saved->animation_ids);
}

void project_mark_saved(struct project *project, uint64_t file) {
    struct version *version = version_share(project->versions[project->at]);
    struct baseline saved = {version, project_hash(version->text), file, .lock = project->saved.lock};
    baseline_free(&project->saved);
    project->saved = saved;
    project->conflict = project->recovered = false;
}

struct project project_copy(const struct project *project) {
    struct project copy = *project;
    copy.path = mem_string(project->path);
    copy.versions = mem_alloc(project->count, sizeof(struct version *));
    for (size_t i = 0; i < project->count; i++)
        copy.versions[i] = version_share(project->versions[i]);
    copy.locks = NULL;
    copy.lock_count = 0;
    for (size_t i = 0; i < project->lock_count; i++)
        project_set_lock(&copy, i, project->locks[i].text, project->locks[i].ids);
    copy.written = json_copy(project->written);
    copy.replaceable = json_copy(project->replaceable);
    version_share(copy.saved.version);
    json_incref(copy.saved.parts);
    json_incref(copy.saved.animation_ids);
    return copy;
}

void project_free(struct project *project) {
    free(project->path);
    for (size_t i = 0; i < project->count; i++)
        version_release(project->versions[i]);
    for (size_t i = 0; i < project->lock_count; i++)
        lock_release(&project->locks[i]);
    free(project->versions);
    free(project->locks);
    json_decref(project->written);
    json_decref(project->replaceable);
    baseline_free(&project->saved);
    *project = (struct project){0};
}
