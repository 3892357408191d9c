#include "pack/pipeline/deploy.h"

#include "base/util/path.h"
#include "pack/output/outputs.h"
#include "pack/pipeline/folder_update.h"
#include "pack/pipeline/hosting.h"
#include "pack/pipeline/inputs.h"
#include "pack/pipeline/publish.h"

/* As far as plugins/Nexo/glyphs, the folders are the plugins' own. */
#define PLUGINS_OWN_DEPTH 3
#define MOST_NAMED 20

/* Notes each plugin's folder, and whether it is there. False if the folder is not a server's. */
static bool find_plugins(struct deployment *deployment, struct host *host, bool *is_there,
                         struct diag *diag) {
    if (file_kind(host, deployment->folder) != FILE_FOLDER)
        return diag_error_in(diag, deployment->folder,
                             "there is no such folder; name the server's, which holds server.properties");
    char *properties = path_join(deployment->folder, SERVER_PROPERTIES);
    /* A proxy has only plugins. */
    bool is_server = file_kind(host, properties) != FILE_MISSING;
    free(properties);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        deployment->server.homes[plugin] =
            output_find_home(host, output_of_plugin(plugin), deployment->folder);
        is_there[plugin] = deployment->server.homes[plugin];
        is_server = is_server || is_there[plugin];
    }
    return is_server ||
           diag_error_in(diag, deployment->folder,
                         "it has no server.properties, and no folder of a plugin that packgen knows; "
                         "name the server's own folder, and start the server once");
}

/* Each plugin that is named and missing is a warning, and so is one that needs the pack and is passed over.
 */
static bool choose_plugins(struct deployment *deployment, const struct manifest *manifest,
                           struct diag *diag) {
    const struct pack_spec *spec = &manifest->pack;
    bool is_there[PLUGIN_COUNT] = {0}, has_named = false;
    if (!find_plugins(deployment, manifest->host, is_there, diag))
        return false;
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        has_named = has_named || (is_there[plugin] && spec->plugins[plugin]);
    bool has_other = outputs_send_pack(is_there) ||
                     (outputs_have_chat_plugin(is_there) && outputs_have_chat_plugin(spec->plugins));
    if (spec->plugins_given && !has_named && has_other)
        return diag_error_in(diag, deployment->folder,
                             "it has no plugin that `plugins` in the manifest names, so nothing is deployed; "
                             "name the server's plugin there, or remove that key");
    const struct place place = {.file = deployment->folder};
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        const struct output *output = output_of_plugin(plugin);
        /* Many servers have Skript for other work, and only one plugin should turn keywords into emoji. */
        bool gives_way = output->spell && !output->sends_pack && outputs_send_pack(is_there);
        bool is_named = spec->plugins_given && spec->plugins[plugin];
        deployment->news.plugins[plugin] = is_there[plugin] && (spec->plugins_given ? is_named : !gives_way);
        if (is_named && !is_there[plugin])
            diag_warning_at(diag, &place,
                            "%s gets nothing, as there is no %s; install it and start the server once",
                            output->title, output->sign ? output->sign : output->homes[0]);
        if (is_there[plugin] && !deployment->news.plugins[plugin] &&
            (output->sends_pack || plugin == PLUGIN_GEYSER))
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
    deployment->news.server = (struct server_folder){host, deployment->folder, &deployment->server.arena};
    bool ok = choose_plugins(deployment, &manifest, diag) && server_read(&deployment->server, diag);
    /* The default of CraftEngine would make the data pack speak of typing on a server that has no plugin. */
    bool keeps_own = manifest.pack.plugins_given || outputs_send_pack(deployment->news.plugins);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        plugins[plugin] = (keeps_own && manifest.pack.plugins[plugin]) || deployment->news.plugins[plugin];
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

/* Whether one of the files from index `first` on is not on the server as it is here. */
static bool has_news(const struct deployment *deployment, const struct fileset *files, size_t first) {
    struct buffer present = {0};
    bool differs = false;
    for (size_t i = first; i < files->count && !differs; i++) {
        const struct file *file = &files->files[i];
        char *path = path_join(deployment->folder, file->path);
        differs = file_read(deployment->server.host, path, file->bytes.size, &present) ||
                  !bytes_equal(buffer_bytes(&present), file->bytes);
        free(path);
    }
    buffer_free(&present);
    return differs;
}

/* The record comes first, so that the server never has a character that it does not list. */
static void place_files(struct deployment *deployment, const struct build *build, struct fileset *files) {
    struct server_news *news = &deployment->news;
    server_add_record(files, build->manifest.pack.name, &build->lock);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        size_t first = files->count;
        if (news->plugins[plugin] && !output_of_plugin(plugin)->is_pasted)
            output_place(files, output_of_plugin(plugin), &build->outputs, deployment->server.homes[plugin]);
        news->changed[plugin] = has_news(deployment, files, first);
    }
    const char *world = server_world(&news->server);
    news->has_world = world;
    news->sign_of_folia = server_sign_of_folia(&news->server);
    if (world && !news->sign_of_folia) {
        output_place_in_world(files, &build->manifest.pack, &build->outputs, world);
        news->data_pack_changed = has_news(deployment, files, files->count - 1);
    }
}

static bool plan_hosting(struct deployment *deployment, const struct build *build, const char *output_folder,
                         struct buffer *properties, struct diag *diag) {
    struct server_news *news = &deployment->news;
    struct arena *arena = news->server.arena;
    const char *zip =
        arena_keep(arena, path_join(output_folder, arena_format(arena, "%s.zip", build->pack.spec->name)));
    bool ok =
        hosting_plan(properties, &news->server, &build->pack, outputs_send_pack(news->plugins), zip, diag);
    news->properties_changed = properties->size;
    return ok;
}

/* It is the server's own file, so no ledger lists it. */
static bool write_properties(const struct deployment *deployment, const struct buffer *properties,
                             struct diag *diag) {
    if (!properties->size || deployment->dry_run)
        return true;
    char *path = path_join(deployment->folder, SERVER_PROPERTIES);
    int error = file_write(deployment->server.host, path, buffer_bytes(properties), WRITE_ATOMIC);
    if (error)
        diag_error_in(diag, path, "the other files are in place, but this one cannot be written: %s",
                      file_problem(error));
    free(path);
    return !error;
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
    struct buffer properties = {0};
    place_files(deployment, build, &files);
    ok = server_check_files(&deployment->server, &files, diag) &&
         plan_hosting(deployment, build, options->output_folder, &properties, diag) &&
         (deployment->dry_run || publish(build, options->output_folder, diag)) &&
         (!options->strict || !diag->count ||
          diag_error(diag, "nothing is deployed, as --strict forbids a warning; fix it")) &&
         update_server(deployment, build, &files, diag) && write_properties(deployment, &properties, diag);
    buffer_free(&properties);
    fileset_free(&files);
    return ok;
}

void deployment_free(struct deployment *deployment) {
    server_free(&deployment->server);
    server_changes_free(&deployment->changes);
    strings_free(&deployment->earlier_names);
}
