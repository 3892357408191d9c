#include "studio/session/clashes.h"

#include "base/util/limits.h"
#include "base/util/path.h"
#include "studio/session/draft.h"

static bool read_from_project(struct host *host, const struct project *project, const char *label,
                              struct buffer *contents) {
    char *folder = path_folder(project->path), *path = path_join(folder, label);
    bool is_read = !file_read(host, path, MAX_IMAGE_BYTES, contents);
    free(path);
    free(folder);
    return is_read;
}

static json_int_t hash_of(struct buffer *contents) {
    return (json_int_t)project_hash(buffer_bytes(contents));
}

static bool has_shared_folder(const struct project *project) {
    return project->placed && !project->always_kept;
}

void clashes_allow(struct host *host, struct project *project, const struct version *version) {
    if (!has_shared_folder(project))
        return;
    json_t *pending = project_pending_files(project, version), *name;
    const char *label;
    struct buffer contents = {0};
    json_object_foreach(pending, label, name) {
        if (json_is_string(name) &&
            !json_equal(name, json_object_get(project_version(project)->files, label)) &&
            read_from_project(host, project, label, &contents))
            json_object_set_new_nocheck(project->replaceable, label, json_integer(hash_of(&contents)));
    }
    buffer_free(&contents);
    json_decref(pending);
}

json_t *clashes_find(struct host *host, const struct project *project) {
    json_t *clashes = json_array(), *name;
    if (!has_shared_folder(project))
        return clashes;
    json_t *pending = project_pending_files(project, project_version(project));
    const char *label;
    struct buffer contents = {0};
    json_object_foreach(pending, label, name) {
        const json_t *last_written = json_array_get(json_object_get(project->written, label), 1);
        if (read_from_project(host, project, label, &contents) &&
            hash_of(&contents) != json_integer_value(json_object_get(project->replaceable, label)) &&
            !draft_names(json_string_value(name), buffer_bytes(&contents)) &&
            !draft_names(json_string_value(last_written), buffer_bytes(&contents)))
            json_array_append_new(clashes, json_string_nocheck(label));
    }
    buffer_free(&contents);
    json_decref(pending);
    return clashes;
}
