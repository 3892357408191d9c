#include "studio/session/server_zip.h"

#include "pack/pipeline/server.h"

#include <string.h>

const struct output *server_zip_choose(bool *plugins, const struct pack_spec *spec,
                                       const struct output *chat) {
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        const struct output *output = output_of_plugin(plugin);
        chat = !chat && output->spell && spec->plugins[plugin] ? output : chat;
        plugins[plugin] = output == chat || (!output->spell && spec->plugins[plugin]);
    }
    return chat;
}

void server_zip_place(struct fileset *files, const struct build *build, const bool *plugins) {
    const struct pack_spec *spec = build->pack.spec;
    server_add_record(files, spec->name, &build->lock);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (plugins[plugin])
            output_place(files, output_of_plugin(plugin), &build->outputs, NULL);
    output_place_in_world(files, spec, &build->outputs, NULL);
    server_add_ledger(files, spec->name);
}

/* Frees the files. */
static void add_paths(json_t *paths, struct fileset *files, const struct output *output,
                      const struct pack_spec *spec) {
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->files[i].path;
        json_t *about = json_pack("{s:s}", "for", output->name);
        if (output->shares && output->shares(spec, path))
            json_object_set_new(about, "shared", json_true());
        json_object_set_new(paths, path, about);
    }
    fileset_free(files);
}

json_t *server_zip_paths(const struct build *build) {
    const struct pack_spec *spec = build->pack.spec;
    json_t *paths = json_object();
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        struct fileset files = {0};
        output_place(&files, output_of_plugin(plugin), &build->outputs, NULL);
        add_paths(paths, &files, output_of_plugin(plugin), spec);
    }
    /* The records in .packgen count with the data pack, as every zip has both. */
    struct fileset common = {0};
    server_zip_place(&common, build, (const bool[PLUGIN_COUNT]){0});
    add_paths(paths, &common, output_of_world(), spec);
    return paths;
}

const char *server_zip_own_folder(struct arena *arena, const struct output *output, const char *path) {
    const char *home =
        output->homes ? arena_format(arena, "%s/%s", output->homes[0], output->below_home) : "";
    const char *named = strstr(path, "/packgen_"), *sheets = strstr(path, "/" SHEET_FOLDER "/");
    const char *last_name = output->folder_for_pack && text_starts_with(path, home) ? path + strlen(home)
                            : named                                                 ? named + 1
                            : sheets ? sheets + strlen(SHEET_FOLDER)
                                     : NULL;
    const char *end = last_name ? strchr(last_name, '/') : NULL;
    return end ? arena_format(arena, "%.*s", (int)(end + 1 - path), path) : path;
}
