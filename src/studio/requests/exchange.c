#include "studio/requests/exchange.h"

#include "base/util/message.h"
#include "studio/requests/state.h"
#include "studio/session/clashes.h"

void exchange_start(struct exchange *exchange) {
    json_error_t ignored;
    exchange->host = exchange->studio->options.host;
    exchange->session = exchange->studio->session;
    exchange->session.project = (struct project){0};
    exchange->news = json_object();
    if (bytes_have(exchange->request->body, 0, "{"))
        exchange->body =
            json_loadb((const char *)exchange->request->body.data, exchange->request->body.size, 0, &ignored);
}

/* Frees what the exchange's session has and the studio's does not. */
static void let_go(struct exchange *exchange) {
    struct session *own = &exchange->session;
    const struct session *kept = &exchange->studio->session;
    if (own->view != kept->view)
        view_free(own->view);
    if (own->draft != kept->draft)
        draft_close(own->draft, own->draft->has_record);
    project_free(&own->project);
}

void exchange_end(struct exchange *exchange) {
    let_go(exchange);
    json_decref(exchange->body);
    json_decref(exchange->news);
    json_decref(exchange->edit.ids);
    json_decref(exchange->edit.keys);
    diag_free(&exchange->diag);
    arena_free(&exchange->arena);
}

void exchange_commit(struct exchange *exchange) {
    struct session before = exchange->studio->session;
    exchange->studio->session = exchange->session;
    exchange->session = before;
}

void exchange_resume(struct exchange *exchange) {
    let_go(exchange);
    exchange->session = exchange->studio->session;
    exchange->session.project = project_copy(&exchange->studio->session.project);
}

/* Stores in the project what building the view has found: where errors are shown, whether an emoji was
 * renamed and, if nothing is edited, the saved state of each part. */
static void learn(struct project *project, const struct view *view) {
    const struct version *version = project_version(project);
    if (!json_equal(view->blame, version->blame)) {
        struct version *blamed = version_copy(version, version->text);
        blamed->step = step_share(&version->step);
        json_object_clear(blamed->blame);
        json_object_update(blamed->blame, view->blame);
        project_replace(project, blamed);
    }
    project->renamed = view->renamed;
    if (project_is_edited(project))
        return;
    json_decref(project->saved.parts);
    json_decref(project->saved.animation_ids);
    project->saved.parts = state_marks(&view->parts);
    project->saved.animation_ids = json_incref(view->lock_ids);
    project_set_lock(project, project_version(project)->lock, project_lock(project)->text,
                     view->renamed ? view->known_ids : view->lock_ids);
}

void exchange_refresh(struct exchange *exchange) {
    struct studio *studio = exchange->studio;
    struct session *session = &exchange->session;
    struct view *before = session->view;
    const struct cause cause = {exchange->edit.ids, exchange->edit.keys, before ? &before->parts : NULL,
                                before ? before->blame : NULL};
    session->view = view_make(&session->project, session->draft, &studio->memory, cause);
    learn(&session->project, session->view);
    state_describe_parts(session, before, exchange->is_new_version);
    exchange->is_new_version = false;
    if (before != studio->session.view)
        view_free(before);
    session->kept = draft_keep(session->draft, &session->project);
}

void exchange_push(struct exchange *exchange, struct version *version, const char *action) {
    clashes_allow(exchange->host, &exchange->session.project, version);
    project_push(&exchange->session.project, version, action);
    exchange->is_new_version = true;
}

void exchange_switch(struct exchange *exchange, struct project project, struct draft *draft) {
    /* A record that holds no unsaved work need not stay. */
    struct session *session = &exchange->session;
    session->draft->has_record = session->draft->has_record && project_is_unsaved(&session->project);
    let_go(exchange);
    *session = (struct session){project, draft, .revision = session->revision};
}

json_t *exchange_list(struct exchange *exchange, const char *name) {
    if (!json_object_get(exchange->news, name))
        json_object_set_new(exchange->news, name, json_array());
    return json_object_get(exchange->news, name);
}

void exchange_note(struct exchange *exchange, const char *code, const char *key) {
    json_t *notes = exchange_list(exchange, "notes"), *keys = NULL, *value;
    size_t i;
    json_array_foreach(notes, i, value) {
        keys = text_equal(json_get_string(value, "code"), code) ? json_object_get(value, "keys") : keys;
    }
    if (!keys)
        json_array_append_new(notes, json_pack("{s:s, s:o}", "code", code, "keys", keys = json_array()));
    json_array_foreach(keys, i, value) {
        key = key && text_equal(json_string_value(value), key) ? NULL : key;
    }
    if (key)
        json_array_append_new(keys, json_string(key));
}

struct part *exchange_part(struct exchange *exchange, const char *id) {
    struct part *part = exchange->session.view ? parts_find(&exchange->session.view->parts, id) : NULL;
    if (!part)
        exchange_refuse(exchange, "missing", "that emoji is no longer in the project; choose another");
    return part;
}

struct part **exchange_parts(struct exchange *exchange, size_t *count) {
    const json_t *ids = json_object_get(exchange->body, "ids");
    struct part **parts = arena_alloc(&exchange->arena, json_array_size(ids), sizeof(struct part *));
    struct strmap seen = {0};
    bool ok = json_array_size(ids) || exchange_refuse(exchange, "refused", "`ids` must list some parts");
    *count = 0;
    for (size_t i = 0; ok && i < json_array_size(ids); i++) {
        struct part *part = exchange_part(exchange, json_string_value(json_array_get(ids, i)));
        ok = part;
        if (part && strmap_add(&seen, part->id))
            parts[(*count)++] = part;
    }
    strmap_free(&seen);
    return ok ? parts : NULL;
}

bool exchange_refuse(struct exchange *exchange, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_keep(&exchange->arena, message_vnew(format, arguments));
    va_end(arguments);
    exchange->code = code;
    diag_free(&exchange->diag);
    return diag_error(&exchange->diag, "%s", message);
}

bool reply_json(struct reply *reply, json_t *value) {
    char *text = mem_check(json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(7)));
    json_decref(value);
    buffer_cut(&reply->body, 0);
    reply_bytes(reply, "application/json", bytes_of_string(text));
    free(text);
    return true;
}

bool reply_bytes(struct reply *reply, const char *type, struct bytes bytes) {
    reply->type = type;
    buffer_add(&reply->body, bytes.data, bytes.size);
    return true;
}
