/* Makes the whole pack, and hands it over: as a zip for the server with its steps, as another download, or in
 * `dist`. */
#include "base/util/memory_host.h"
#include "base/util/path.h"
#include "base/util/zip_write.h"
#include "pack/pipeline/publish.h"
#include "studio/preview/page_message.h"
#include "studio/requests/routes.h"
#include "studio/requests/saving.h"
#include "studio/session/archive.h"
#include "studio/session/delivered.h"
#include "studio/session/released.h"
#include "studio/session/server_zip.h"

#define MOST_WARNINGS 200

struct delivery {
    struct host *host;
    struct build_options options;
    struct build build;
    struct diag diag;
};

/* Free the delivery whatever the result. */
static bool make_pack(struct exchange *exchange, struct delivery *delivery) {
    const struct session *session = &exchange->session;
    *delivery = (struct delivery){.options = session->view->options};
    if (session->view->errors || !session->view->is_assigned) {
        exchange_refuse(exchange, "has_errors",
                        session->view->errors ? "there is no pack until the errors are fixed"
                                              : "there is no pack yet; add a picture first");
        return false;
    }
    delivery->host = draft_host_for(session->draft, &session->project, project_version(&session->project),
                                    session->view->lock);
    delivery->options.keep_going = false;
    if (build_make(delivery->host, &delivery->build, &delivery->options, &delivery->diag))
        return true;
    exchange->code = "has_errors";
    diag_relay(&exchange->diag, &delivery->diag, NULL, NULL);
    return false;
}

static void delivery_free(struct delivery *delivery) {
    build_free(&delivery->build);
    diag_free(&delivery->diag);
    memory_host_free(delivery->host);
}

/* Frees the steps. */
static json_t *list_steps(struct next_steps *steps) {
    static const char *const forms[] = {[STEP] = "step",
                                        [STEP_DETAIL] = "detail",
                                        [STEP_LITERAL] = "literal",
                                        [STEP_SETTING] = "setting",
                                        [STEP_PACK_DOWNLOAD] = "pack"};
    json_t *list = json_array();
    for (size_t i = 0; i < steps->count; i++)
        json_array_append_new(list,
                              json_pack("{s:o, s:s}", "message", page_message(steps->items[i].message, NULL),
                                        "form", forms[steps->items[i].form]));
    next_steps_free(steps);
    return list;
}

/* Each emoji shows those about its picture itself. */
static json_t *list_warnings(const struct delivery *delivery) {
    json_t *warnings = json_array();

    for (size_t i = 0; i < delivery->diag.count && json_array_size(warnings) < MOST_WARNINGS; i++) {
        const struct diagnostic *item = &delivery->diag.items[i];
        enum key key = item->key ? key_find(item->key, IN_ENTRY) : ALL_KEYS;
        if (!item->subject.id || key == ALL_KEYS || key_rules[key].group == GROUP_CHAT)
            json_array_append_new(warnings, page_message(item->message, delivery->build.manifest.folder));
    }
    return warnings;
}

bool post_check(struct exchange *exchange) {
    struct delivery delivery;
    bool ok = make_pack(exchange, &delivery);
    if (ok)
        json_object_set_new(exchange->news, "result",
                            json_pack("{s:o, s:o}", "warnings", list_warnings(&delivery), "base",
                                      page_messages(&delivery.build.pack.base_notes)));
    delivery_free(&delivery);
    return ok;
}

/* Sets the panel's plugins and zip, for the chat plugin that the body names, or else the pack's first. */
static bool choose_server(struct exchange *exchange, struct panel *panel) {
    const struct pack_spec *spec = &exchange->session.view->build.manifest.pack;
    const char *name = json_get_string(exchange->body, "plugin");
    const struct output *chat = name ? output_named(name) : NULL;
    if (name && !(chat && chat->spell && output_is_wanted(chat, spec)))
        return exchange_refuse(exchange, "missing",
                               "the pack is not for that plugin; choose the plugin again");
    chat = server_zip_choose(panel->plugins, spec, chat);
    panel->zip = arena_format(&exchange->arena, "%s-%s.zip", spec->name, chat ? chat->name : "server");
    return true;
}

/* Every step of undo gets it, as no undo takes a download back. */
static bool keep_record_in_draft(struct exchange *exchange, const char *label, struct bytes text) {
    struct project *project = &exchange->session.project;
    json_t *name = draft_add_file(exchange->session.draft, label, text, &exchange->diag);
    size_t present = project->at, lock = project_version(project)->lock;
    for (project->at = 0; name && project->at < project->count; project->at++) {
        const struct version *version = project_version(project);
        if (!project->placed && version->lock != lock)
            continue;
        struct version *copy = version_copy(version, version->text);
        copy->step = step_share(&version->step);
        json_object_set_nocheck(copy->files, label, name);
        project_replace(project, copy);
    }
    project->at = present;
    bool ok = name;
    json_decref(name);
    return ok;
}

/* It goes where the view reads it: into the project's folder, unless a save has yet to put it there. */
static bool keep_record(struct exchange *exchange, const json_t *record) {
    const struct project *project = &exchange->session.project;
    const char *path = arena_keep(&exchange->arena, delivered_path_for(project->path));
    struct bytes text = json_print(&exchange->arena, record);
    json_t *pending = project_pending_files(project, project_version(project));
    bool is_in_draft = !project->placed || json_object_get(pending, path_name(path));
    json_decref(pending);
    if (is_in_draft)
        return keep_record_in_draft(exchange, path_name(path), text);
    if (file_is_link(exchange->host, path))
        return exchange_refuse(
            exchange, "refused",
            "cannot save %s, as %s is a link and the studio writes only inside the project; "
            "move the link away",
            path_name(path), path);
    int error = file_write(exchange->host, path, text, WRITE_ATOMIC);
    return !error || exchange_refuse(exchange, "refused", "cannot save %s: %s", path, file_problem(error));
}

static json_t *describe_delivery(struct exchange *exchange, struct delivery *delivery, struct panel *panel,
                                 const json_t *record, enum delivery_news news) {
    static const char *const words[] = {
        [DELIVERY_FIRST] = "first", [DELIVERY_CHANGED] = "changed", [DELIVERY_SAME] = "same"};
    struct build *build = &delivery->build;
    struct next_steps steps = {.is_for_page = true}, checks = {.is_for_page = true};
    struct strings changes = {0};
    panel->is_first = news == DELIVERY_FIRST;
    delivered_find_leftovers(panel, record, build, &exchange->arena);
    panel_steps(&steps, panel, &build->pack);
    panel_checks(&checks, panel, &build->pack);
    delivered_tell_changes(&changes, record, build);
    json_t *described = json_pack("{s:s, s:o, s:I, s:s, s:b, s:o, s:o, s:o, s:o}", "id", delivered_id(record),
                                  "zip", json_text(panel->zip), "bytes", (json_int_t)build->zip.size, "news",
                                  words[news], "awaits_done", panel->leftover_count || panel->was_hosted,
                                  "changes", page_messages(&changes), "warnings", list_warnings(delivery),
                                  "steps", list_steps(&steps), "checks", list_steps(&checks));
    strings_free(&changes);
    return described;
}

/* The save stands, though the request fails. Returns false. */
static bool fail_after_saving(struct exchange *exchange) {
    exchange_refresh(exchange);
    exchange_commit(exchange);
    return false;
}

static bool record_delivery(struct exchange *exchange, struct delivery *delivery, struct panel *panel) {
    struct session *session = &exchange->session;
    json_t *record = delivered_read(session->view->host, session->project.path);
    bool may_be_live = lock_may_be_live(&delivery->build.lock);
    lock_note_released(&delivery->build.lock);
    enum delivery_news news = delivered_add(record, &delivery->build, may_be_live);
    json_object_set_new(exchange->news, "delivery",
                        describe_delivery(exchange, delivery, panel, record, news));
    delivered_note_told(record, delivery->build.pack.spec, panel->plugins);
    bool ok = keep_record(exchange, record);
    if (ok) {
        released_note(&session->project, session->view->lock, session->view->lock_ids);
        saving_write_released(exchange);
    }
    json_decref(record);
    return ok;
}

bool post_deliver(struct exchange *exchange) {
    if (!saving_before_delivery(exchange))
        return false;
    struct delivery delivery;
    struct panel panel = {0};
    bool ok = make_pack(exchange, &delivery) && choose_server(exchange, &panel) &&
              record_delivery(exchange, &delivery, &panel);
    delivery_free(&delivery);
    return ok || fail_after_saving(exchange);
}

bool post_deliver_done(struct exchange *exchange) {
    const struct view *view = exchange->session.view;
    const char *id = json_get_string(exchange->body, "id");
    json_t *record = delivered_read(view->host, exchange->session.project.path);
    struct panel panel = {0};
    bool ok = (id && *id && text_equal(id, delivered_id(record))) ||
              exchange_refuse(
                  exchange, "refused",
                  "there has been a newer download since these steps; download again, and follow its steps");
    ok = ok && choose_server(exchange, &panel);
    if (ok)
        delivered_note_done(record, &view->build.manifest.pack, panel.plugins);
    ok = ok && keep_record(exchange, record);
    json_decref(record);
    return ok;
}

bool post_build(struct exchange *exchange) {
    if (!saving_prepare(exchange))
        return false;
    struct delivery delivery;
    bool ok = make_pack(exchange, &delivery) && saving_write(exchange);
    const char *folder =
        arena_keep(&exchange->arena, publish_folder_for(exchange->session.project.path, NULL));
    /* The disk now has all that the build read. */
    delivery.build.manifest.host = exchange->host;
    if (ok && publish(&delivery.build, folder, &delivery.diag)) {
        json_object_set_new(exchange->news, "built_in", json_text(folder));
    } else if (ok) {
        for (size_t i = 0; i < delivery.diag.count; i++)
            diag_relay_one(&exchange->diag, &delivery.diag.items[i],
                           &(struct place){.file = delivery.diag.items[i].file}, NULL);
        ok = fail_after_saving(exchange);
    }
    delivery_free(&delivery);
    return ok;
}

static bool download_for_server(struct exchange *exchange) {
    struct delivery delivery;
    struct panel panel = {0};
    struct fileset files = {0};
    bool ok = make_pack(exchange, &delivery) && choose_server(exchange, &panel);
    if (ok) {
        lock_note_released(&delivery.build.lock);
        server_zip_place(&files, &delivery.build, panel.plugins);
        ok = zip_write(&files, &exchange->reply->body, &exchange->diag);
    }
    fileset_free(&files);
    delivery_free(&delivery);
    return ok;
}

/* The output that has this ending after the pack's name. */
static bool download_output(struct exchange *exchange, const char *ending) {
    struct delivery delivery;
    bool ok = make_pack(exchange, &delivery);
    if (ok) {
        const char *name = arena_format(&exchange->arena, "%s%s", delivery.build.pack.spec->name, ending);
        reply_bytes(exchange->reply, "application/zip", fileset_find(&delivery.build.outputs, name)->bytes);
    }
    delivery_free(&delivery);
    return ok;
}

bool post_download(struct exchange *exchange) {
    struct project *project = &exchange->session.project;
    const char *what = exchange->rest;
    /* The project's own zip is a backup, which must be there even when the folder cannot be saved. */
    if (!text_equal(what, "project") && !saving_before_delivery(exchange))
        return false;
    const struct view *view = exchange->session.view;
    exchange->reply->type = "application/zip";
    /* If the request fails, nothing counts as released. */
    released_note(project, view->lock, view->lock_ids);
    bool ok = text_equal(what, "project")
                  ? archive_write(&exchange->reply->body, view, project_version(project)->text,
                                  project_lock(project)->text, &exchange->diag)
              : text_equal(what, "server") ? download_for_server(exchange)
              : text_equal(what, "pack")   ? download_output(exchange, ".zip")
              : text_equal(what, "datapack")
                  ? download_output(exchange, output_of_world()->world_file)
                  : exchange_refuse(exchange, "missing", "there is no such download");
    if (ok)
        saving_write_released(exchange);
    return ok;
}
