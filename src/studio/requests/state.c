#include "studio/requests/state.h"

#include "studio/session/clashes.h"

#include <string.h>

static json_t *mark_of(const struct part *part) {
    struct buffer own = {0};
    const char *key;
    json_t *setting;
    json_object_foreach(part->settings, key, setting) {
        /* An override's file is the one that the pattern found. */
        bool is_file = part->pattern && (text_equal(key, "gif") || text_equal(key, "sheet"));
        if (is_file || text_equal(json_get_string(setting, "from"), "own"))
            buffer_format(&own, "%s=%s\n", key, is_file ? "" : json_get_string(setting, "text"));
    }
    json_t *mark = json_integer((json_int_t)(project_hash(bytes_of_string(buffer_string(&own))) >> 32));
    buffer_free(&own);
    return mark;
}

json_t *state_marks(const struct parts *parts) {
    json_t *marks = json_object();
    for (size_t i = 0; i < parts->count; i++)
        json_object_set_new(marks, parts->items[i]->id, mark_of(parts->items[i]));
    return marks;
}

static json_t *describe_part(struct view *view, const struct part *part, const struct project *project,
                             const struct view *before) {
    static const char *const kinds[] = {[PART_PACK] = "pack",
                                        [PART_DEFAULTS] = "defaults",
                                        [PART_PATTERN] = "pattern",
                                        [PART_STATES] = "states",
                                        [PART_EMOJI] = "emoji"};
    enum key source = part->member ? part_source(part) : ALL_KEYS;
    json_t *mark = mark_of(part);
    bool is_saved = project->always_kept || json_equal(mark, json_object_get(project->saved.parts, part->id));
    json_decref(mark);
    return json_pack("{s:s, s:s, s:s?, s:o, s:o, s:s?, s:s, s:O, s:O, s:b, s:o}", "id", part->id, "kind",
                     kinds[part->kind], "parent", part->parent ? part->parent->id : NULL, "state",
                     json_text(part->state), "name", json_text(part->name), "source",
                     source == ALL_KEYS ? NULL : key_rules[source].name, "mode", mode_name(part->mode),
                     "settings", part->settings, "problems", part->problems, "unsaved", !is_saved,
                     "animation", view_animation(view, part, before));
}

void state_describe_parts(struct session *session, const struct view *before, bool is_new_version) {
    const struct parts *parts = &session->view->parts;
    size_t next = session->revision + 1;
    bool same_order = before && before->parts.count == parts->count, changed = is_new_version;
    for (size_t i = 0; i < parts->count; i++) {
        struct part *part = parts->items[i];
        const struct part *old = before ? parts_find(&before->parts, part->id) : NULL;
        part->shown = describe_part(session->view, part, &session->project, before);
        part->changed_at = old && json_equal(old->shown, part->shown) ? old->changed_at : next;
        changed = changed || part->changed_at == next;
        same_order = same_order && old == before->parts.items[i];
    }
    session->revision = changed || !same_order ? next : session->revision;
    session->ordered_at = same_order ? session->ordered_at : next;
    session->edited_at = is_new_version || !before ? next : session->edited_at;
    session->opened_at = before ? session->opened_at : next;
}

size_t state_revision_number(const struct exchange *exchange, const char *revision) {
    const char *run = exchange->studio->options.run;
    if (!revision || !text_starts_with(revision, run) || revision[strlen(run)] != '-')
        return 0;
    char *end;
    unsigned long long number = strtoull(revision + strlen(run) + 1, &end, 10);
    const struct session *session = &exchange->session;
    return !*end && number >= session->opened_at && number <= session->revision ? (size_t)number : 0;
}

/* The step that made a version, if it is there to be undone or redone. */
static json_t *step_of(const struct project *project, size_t index) {
    if (!index || index >= project->count)
        return json_null();
    const struct step *step = &project->versions[index]->step;
    return json_pack("{s:s, s:o, s:o}", "action", step->action, "keys",
                     step->keys ? json_incref(step->keys) : json_array(), "ids",
                     step->ids ? json_incref(step->ids) : json_array());
}

static json_t *describe_project(const struct exchange *exchange) {
    const struct session *session = &exchange->session;
    const struct project *project = &session->project;
    const char *suggested = exchange->studio->options.suggested_folder;
    json_t *pending = project_pending_files(project, project_version(project)), *name;
    int new_files = 0;
    const char *path;
    json_object_foreach(pending, path, name) {
        new_files += json_is_string(name);
    }
    json_decref(pending);
    bool unsaved = !project->always_kept && project_is_unsaved(project);
    return json_pack("{s:o, s:o, s:o, s:b, s:b, s:i, s:b, s:o, s:b, s:b, s:o, s:o, s:I}", "name",
                     json_text(session->view->parts.items[0]->name), "path",
                     json_text(project->placed ? project->path : NULL), "suggested_folder",
                     json_text(suggested ? suggested : ""), "always_kept", project->always_kept, "unsaved",
                     unsaved, "new_files", new_files, "conflict", project->conflict, "clashes",
                     clashes_find(exchange->host, project), "recovered", project->recovered && unsaved,
                     "kept", session->kept, "undo", step_of(project, project->at), "redo",
                     step_of(project, project->at + 1), "errors", (json_int_t)session->view->errors);
}

/* Only emoji can be chosen, and only those that are there. */
static json_t *list_chosen(const struct parts *parts, const json_t *ids) {
    json_t *chosen = json_array();
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const struct part *part = parts_find(parts, json_string_value(json_array_get(ids, i)));
        if (part && part->kind == PART_EMOJI)
            json_array_append(chosen, json_array_get(ids, i));
    }
    return chosen;
}

json_t *state_since(const struct exchange *exchange, size_t revision) {
    const struct session *session = &exchange->session;
    const struct parts *parts = &session->view->parts;
    revision = revision < session->opened_at ? 0 : revision;
    json_t *changed = json_array(), *order = session->ordered_at > revision ? json_array() : NULL;
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i]->changed_at > revision)
            json_array_append(changed, parts->items[i]->shown);
        if (order)
            json_array_append_new(order, json_string(parts->items[i]->id));
    }
    json_t *state =
        json_pack("{s:o, s:b, s:o, s:o*, s:o}", "revision",
                  json_sprintf("%s-%zu", exchange->studio->options.run, session->revision), "whole",
                  !revision, "parts", changed, "order", order, "project", describe_project(exchange));
    json_object_update(state, exchange->news);
    json_object_del(state, "chosen");
    json_t *chosen = list_chosen(parts, json_object_get(exchange->news, "chosen"));
    if (json_array_size(chosen))
        json_object_set(state, "chosen", chosen);
    json_decref(chosen);
    return state;
}
