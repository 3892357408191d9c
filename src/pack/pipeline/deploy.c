#include "pack/pipeline/deploy.h"

#include "pack/output/outputs.h"
#include "pack/pipeline/folder_update.h"
#include "pack/pipeline/inputs.h"

/* As far as plugins/Nexo/glyphs, the folders are the plugins' own. */
#define PLUGINS_OWN_DEPTH 3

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

bool deploy_plan(struct deployment *deployment, const struct manifest *manifest, struct diag *diag) {
    const struct pack_spec *spec = &manifest->pack;
    bool has_any = false, has_named = false;
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        const struct output *output = output_of_plugin(plugin);
        deployment->homes[plugin] =
            output ? output_find_home(manifest->host, output, deployment->server) : NULL;
        has_any = has_any || deployment->homes[plugin];
        has_named = has_named || (deployment->homes[plugin] && spec->plugins_given && spec->plugins[plugin]);
    }
    if (!has_any)
        return refuse_server(manifest->host, deployment->server, diag);
    if (spec->plugins_given && !has_named)
        return diag_error_in(diag, deployment->server,
                             "it has no plugin that `plugins` in the manifest names, so nothing is deployed; "
                             "name the server's plugin there, or remove that key");
    const struct place place = {.file = deployment->server};
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        const struct output *output = output_of_plugin(plugin);
        bool is_there = deployment->homes[plugin], is_named = spec->plugins_given && spec->plugins[plugin];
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

bool deploy(struct deployment *deployment, const struct build *build, struct diag *diag) {
    struct fileset files = {0};
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (deployment->plugins[plugin])
            output_place(&files, output_of_plugin(plugin), &build->outputs, deployment->homes[plugin]);
    const char *world = output_find_world(build->manifest.host, &files.arena, deployment->server);
    deployment->has_world = world;
    if (world)
        output_place_in_world(&files, &build->manifest.pack, &build->outputs, world);
    struct strings inputs = {0};
    inputs_list(&build->manifest, &inputs);
    struct folder_update update = {
        .host = build->manifest.host,
        .folder = deployment->server,
        .ledger_name = arena_format(&files.arena, "%s.deployed", build->manifest.pack.name),
        .files = &files,
        .inputs = &inputs,
        .lasting_depth = PLUGINS_OWN_DEPTH,
    };
    bool ok = folder_update(&update, diag);
    deployment->written = update.written;
    deployment->removed = update.removed;
    strings_free(&inputs);
    fileset_free(&files);
    return ok;
}
