#include "pack/pipeline/deploy.h"

#include "base/util/path.h"
#include "pack/output/outputs.h"
#include "pack/pipeline/folder_update.h"
#include "pack/pipeline/inputs.h"
#include "pack/pipeline/publish.h"

/* As far as plugins/Nexo/glyphs, the folders are the plugins' own. */
#define PLUGINS_OWN_DEPTH 3
#define MOST_NAMED 20

static bool refuse_server(struct host *host, const char *server, struct diag *diag) {
    if (file_kind(host, server) != FILE_FOLDER)
        return diag_error_in(diag, server,
                             "there is no such folder; name the server's, which holds `plugins`");
    struct buffer homes = {0};
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (output_of_plugin(plugin))
            buffer_format(&homes, "%s%s", homes.size ? ", " : "", output_of_plugin(plugin)->homes[0]);
    diag_error_in(
        diag, server,
        "it has none of %s; name the server's own folder, and start the server once after installing "
        "the plugin, or see docs/no-plugin.md",
        buffer_string(&homes));
    buffer_free(&homes);
    return false;
}

/* Each plugin that is named and missing, or there and passed over, is a warning. */
static bool choose_plugins(struct deployment *deployment, const struct manifest *manifest,
                           struct diag *diag) {
    const struct pack_spec *spec = &manifest->pack;
    bool has_any = false, has_named = false;
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        const struct output *output = output_of_plugin(plugin);
        deployment->server.homes[plugin] =
            output ? output_find_home(manifest->host, output, deployment->folder) : NULL;
        has_any = has_any || deployment->server.homes[plugin];
        has_named =
            has_named || (deployment->server.homes[plugin] && spec->plugins_given && spec->plugins[plugin]);
    }
    if (!has_any)
        return refuse_server(manifest->host, deployment->folder, diag);
    if (spec->plugins_given && !has_named)
        return diag_error_in(diag, deployment->folder,
                             "it has no plugin that `plugins` in the manifest names, so nothing is deployed; "
                             "name the server's plugin there, or remove that key");
    const struct place place = {.file = deployment->folder};
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        const struct output *output = output_of_plugin(plugin);
        bool is_there = deployment->server.homes[plugin],
             is_named = spec->plugins_given && spec->plugins[plugin];
        deployment->plugins[plugin] = is_there && (is_named || !spec->plugins_given);
        if (is_named && !is_there)
            diag_warning_at(diag, &place,
                            "%s gets nothing, as there is no %s; install it and start the server once",
                            output->title, output->homes[0]);
        if (is_there && !deployment->plugins[plugin])
            diag_warning_at(diag, &place,
                            "%s is here too, and gets nothing; to change that, add %s to `plugins`",
                            output->title, output->name);
    }
    return true;
}

/* Reads the server, and sets the plugins that the build must write for: the manifest's and the server's. */
static bool plan(struct host *host, struct deployment *deployment, const char *manifest_path, bool *plugins,
                 struct diag *diag) {
    struct manifest manifest;
    /* The build reports the manifest's faults. */
    struct diag quiet = {0};
    manifest_load(host, &manifest, manifest_path, &quiet);
    deployment->server = (struct server){host, deployment->folder, .may_move = deployment->replace};
    bool ok = choose_plugins(deployment, &manifest, diag) && server_read(&deployment->server, diag);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        plugins[plugin] = manifest.pack.plugins[plugin] || deployment->plugins[plugin];
    diag_free(&quiet);
    manifest_free(&manifest);
    return ok;
}

/* What the build said of characters follows from these emoji, and is dropped. */
static bool refuse_unknown_emoji(const struct deployment *deployment, const struct build *build,
                                 struct diag *diag) {
    struct arena arena = {0};
    diag_free(diag);
    diag_error_in(diag, deployment->folder,
                  "the server has %zu emoji that this project never had: %s; if someone else added "
                  "{it|them}, get their "
                  "manifest, pictures and %s, and deploy again. If this is a second pack, give it its own "
                  "`name` under `pack`. To take {it|them} off the server, deploy with --replace",
                  deployment->changes.unknown.count,
                  message_list(&arena, &deployment->changes.unknown, MOST_NAMED),
                  path_name(build->lock.path));
    arena_free(&arena);
    return false;
}

/* A record has all that the lock file had at the last deploy. Config files lack the removed emoji. */
static bool check_missing_lock(const struct deployment *deployment, const struct build *build,
                               struct diag *diag) {
    for (size_t i = 0; !build->lock.as_read && i < deployment->server.pack_count; i++) {
        const struct server_pack *pack = &deployment->server.packs[i];
        if (pack->is_own && pack->has_record)
            diag_warning_at(diag, &(struct place){.file = build->lock.path},
                            "the lock file was missing, and is made again from the server's record; keep it "
                            "with the manifest");
        else if (pack->is_own && pack->lock.count && !deployment->replace)
            return diag_error_in(diag, build->lock.path,
                                 "the lock file is missing, though the server has this pack; restore it from "
                                 "a backup or version control, or if it is lost, deploy with --replace");
    }
    return true;
}

static bool compare_with_server(struct deployment *deployment, const struct build *build, struct diag *diag) {
    lock_compare_with_server(&build->lock, &deployment->changes);
    if (deployment->changes.unknown.count && !deployment->replace)
        return refuse_unknown_emoji(deployment, build, diag);
    for (size_t i = 0; i < deployment->server.pack_count; i++) {
        const struct server_pack *pack = &deployment->server.packs[i];
        if (pack->is_own && pack->has_ledger && !text_equal(pack->name, build->manifest.pack.name))
            strings_add(&deployment->earlier_names, mem_string(pack->name));
    }
    return check_missing_lock(deployment, build, diag);
}

/* The record comes first, so that the server never has a character that it does not list. */
static void place_files(struct deployment *deployment, const struct build *build, struct fileset *files) {
    server_add_record(files, build->manifest.pack.name, &build->lock);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (deployment->plugins[plugin])
            output_place(files, output_of_plugin(plugin), &build->outputs, deployment->server.homes[plugin]);
    const char *world = output_find_world(build->manifest.host, &files->arena, deployment->folder);
    deployment->has_world = world;
    if (world)
        output_place_in_world(files, &build->manifest.pack, &build->outputs, world);
}

static bool update_server(struct deployment *deployment, const struct build *build, struct fileset *files,
                          struct diag *diag) {
    struct strings inputs = {0}, earlier_ledgers = {0};
    inputs_list(&build->manifest, &inputs);
    for (size_t i = 0; i < deployment->earlier_names.count; i++)
        strings_add(&earlier_ledgers,
                    mem_string(server_ledger_name(&files->arena, deployment->earlier_names.items[i])));
    struct folder_update update = {
        .host = build->manifest.host,
        .folder = deployment->folder,
        .ledger_name = server_ledger_name(&files->arena, build->manifest.pack.name),
        .earlier_ledgers = earlier_ledgers,
        .files = files,
        .inputs = &inputs,
        .lasting_depth = PLUGINS_OWN_DEPTH,
        .is_live = true,
        .dry_run = deployment->dry_run,
    };
    bool ok = folder_update(&update, diag);
    deployment->written = update.written;
    deployment->removed = update.removed;
    strings_free(&earlier_ledgers);
    strings_free(&inputs);
    return ok;
}

bool deploy(struct host *host, struct deployment *deployment, struct build *build,
            const struct build_options *options, struct diag *diag) {
    bool plugins[PLUGIN_COUNT];
    struct build_options own = *options;
    own.plugins = plugins;
    own.server = &deployment->server;
    own.cache_folder = deployment->dry_run ? NULL : options->cache_folder;
    *build = (struct build){0};
    if (!plan(host, deployment, options->manifest_path, plugins, diag))
        return false;
    bool ok = build_make(host, build, &own, diag);
    if (!build->is_assigned || !compare_with_server(deployment, build, diag) || !ok)
        return false;
    struct fileset files = {0};
    place_files(deployment, build, &files);
    ok = server_check_files(&deployment->server, &files, diag) &&
         (deployment->dry_run || publish(build, options->output_folder, diag)) &&
         (!options->strict || !diag->count ||
          diag_error(diag, "nothing is deployed, as --strict forbids a warning; fix it")) &&
         update_server(deployment, build, &files, diag);
    fileset_free(&files);
    return ok;
}

void deployment_free(struct deployment *deployment) {
    server_free(&deployment->server);
    server_changes_free(&deployment->changes);
    strings_free(&deployment->earlier_names);
}
