/* Makes the whole pack, and hands it over: in `dist`, or as a download. */
#include "base/util/memory_host.h"
#include "base/util/path.h"

#include "base/util/zip_write.h"
#include "pack/output/next_steps.h"
#include "pack/pipeline/publish.h"
#include "pack/pipeline/server.h"
#include "studio/preview/page_message.h"
#include "studio/requests/routes.h"
#include "studio/requests/saving.h"
#include "studio/session/archive.h"
#include "studio/session/released.h"

#include <string.h>

#define MOST_WARNINGS 200

struct delivery {
    struct host *host;
    struct build_options options;
    struct build build;
    struct diag diag;
};

/* `plugins` may be NULL for the manifest's. Free the delivery whatever the result. */
static bool make_pack(struct exchange *exchange, struct delivery *delivery, const bool *plugins) {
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
    delivery->options.plugins = plugins;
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

static bool is_plugin(const struct output *output) {
    return output->plugin != OUTPUT_ALWAYS;
}

/* Frees the steps. */
static json_t *list_steps(struct next_steps *steps) {
    json_t *list = json_array();
    for (size_t i = 0; i < steps->count; i++)
        json_array_append_new(list,
                              json_pack("{s:o, s:b}", "message", page_message(steps->items[i].message, NULL),
                                        "is_detail", steps->items[i].is_detail));
    next_steps_free(steps);
    return list;
}

static json_t *list_servers(struct arena *arena, const struct pack *pack) {
    json_t *servers = json_array();
    for (const struct output *output = output_table; output < output_table + output_count; output++) {
        if (!is_plugin(output) || !output_is_wanted(output, pack->spec))
            continue;
        const char *zip = arena_format(arena, "%s-%s.zip", pack->spec->name, output->name);
        struct next_steps steps = {0};
        next_steps_for_zip(&steps, output, pack, zip);
        json_array_append_new(servers, json_pack("{s:s, s:o, s:o, s:b}", "plugin", output->name, "zip",
                                                 json_text(zip), "steps", list_steps(&steps), "needs_pack",
                                                 output_needs_hosting(output, pack->spec)));
    }
    return servers;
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

static void tell_result(struct exchange *exchange, const struct delivery *delivery, const char *folder) {
    struct arena *arena = &exchange->arena;
    const struct build *build = &delivery->build;
    const json_t *report = build->report;
    struct next_steps steps = {0};
    next_steps(&steps, &build->pack, folder);
    json_object_set_new(exchange->news, "result",
                        json_pack("{s:O, s:o, s:o, s:O, s:O, s:o, s:o, s:o, s:o, s:o}", "zip",
                                  json_object_get(report, "zip"), "datapack_zip",
                                  json_sprintf("%s%s", build->pack.spec->name, output_of_world()->world_file),
                                  "project_zip", json_sprintf("%s-project.zip", build->pack.spec->name),
                                  "sha1", json_object_get(report, "sha1"), "bytes",
                                  json_object_get(report, "bytes"), "folder", json_text(folder), "warnings",
                                  list_warnings(delivery), "base", page_messages(&build->pack.base_notes),
                                  "steps", list_steps(&steps), "servers", list_servers(arena, &build->pack)));
}

bool post_check(struct exchange *exchange) {
    struct delivery delivery;
    bool ok = make_pack(exchange, &delivery, NULL);
    if (ok)
        tell_result(exchange, &delivery, NULL);
    delivery_free(&delivery);
    return ok;
}

bool post_build(struct exchange *exchange) {
    if (!saving_prepare(exchange))
        return false;
    struct delivery delivery;
    bool ok = make_pack(exchange, &delivery, NULL) && saving_write(exchange);
    const char *folder =
        arena_keep(&exchange->arena, publish_folder_for(exchange->session.project.path, NULL));
    /* The disk now has all that the build read. */
    delivery.build.manifest.host = exchange->host;
    if (ok && publish(&delivery.build, folder, &delivery.diag)) {
        tell_result(exchange, &delivery, folder);
    } else if (ok) {
        /* The save stands, though the request fails. */
        for (size_t i = 0; i < delivery.diag.count; i++)
            diag_relay_one(&exchange->diag, &delivery.diag.items[i],
                           &(struct place){.file = delivery.diag.items[i].file}, NULL);
        exchange_refresh(exchange);
        exchange_commit(exchange);
        ok = false;
    }
    delivery_free(&delivery);
    return ok;
}

static const struct output *plugin_named(const char *name) {
    for (const struct output *output = output_table; output < output_table + output_count; output++)
        if (is_plugin(output) && text_equal(output->name, name))
            return output;
    return NULL;
}

/* For a plugin, its files by their paths in a server's folder; else the output with this ending. */
static bool download_pack(struct exchange *exchange, const struct output *plugin, const char *ending) {
    bool plugins[PLUGIN_COUNT];
    memcpy(plugins, exchange->session.view->build.manifest.pack.plugins, sizeof plugins);
    if (plugin)
        plugins[plugin->plugin] = true;
    struct delivery delivery;
    struct fileset placed = {0};
    bool ok = make_pack(exchange, &delivery, plugins);
    if (ok && plugin) {
        const char *name = delivery.build.pack.spec->name;
        lock_note_released(&delivery.build.lock);
        server_add_record(&placed, name, &delivery.build.lock);
        output_place(&placed, plugin, &delivery.build.outputs, NULL);
        output_place_in_world(&placed, delivery.build.pack.spec, &delivery.build.outputs, NULL);
        server_add_ledger(&placed, name);
        ok = zip_write(&placed, &exchange->reply->body, &exchange->diag);
    } else if (ok) {
        const char *name = arena_format(&exchange->arena, "%s%s", delivery.build.pack.spec->name, ending);
        reply_bytes(exchange->reply, "application/zip", fileset_find(&delivery.build.outputs, name)->bytes);
    }
    fileset_free(&placed);
    delivery_free(&delivery);
    return ok;
}

bool post_download(struct exchange *exchange) {
    struct project *project = &exchange->session.project;
    const struct view *view = exchange->session.view;
    const char *what = exchange->rest;
    const struct output *plugin =
        text_starts_with(what, "server/") ? plugin_named(what + strlen("server/")) : NULL;
    exchange->reply->type = "application/zip";
    /* A request that fails leaves the project as it was. */
    released_note(project, view->lock, view->lock_ids);
    bool ok = text_equal(what, "project")
                  ? archive_write(&exchange->reply->body, view, project_version(project)->text,
                                  project_lock(project)->text, &exchange->diag)
              : plugin || text_equal(what, "pack") ? download_pack(exchange, plugin, ".zip")
              : text_equal(what, "datapack")
                  ? download_pack(exchange, NULL, output_of_world()->world_file)
                  : exchange_refuse(exchange, "missing", "there is no such download");
    if (ok)
        saving_write_released(exchange);
    return ok;
}
