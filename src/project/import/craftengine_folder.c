#include "project/import/craftengine_folder.h"

#include "base/util/limits.h"
#include "base/util/path.h"
#include "pack/manifest/names.h"

#include <string.h>

/* Links may lead in a circle. */
#define MOST_FOLDER_DEPTH 8

static const char *keep(struct setup *setup, char *text) {
    return arena_keep(&setup->config.arena, text);
}

static const char *inside(struct setup *setup, const char *folder, const char *path) {
    return keep(setup, path_join(folder, path));
}

static bool has_folder(struct setup *setup, const char *folder, const char *name) {
    return file_kind(setup->host, inside(setup, folder, name)) == FILE_FOLDER;
}

/* The paths of what a folder holds, less what is hidden. */
static struct strings paths_in(struct setup *setup, const char *folder) {
    struct strings names = {0}, paths = {0};
    folder_list(setup->host, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.')
            strings_add(&paths, path_join(folder, names.items[i]));
    strings_free(&names);
    return paths;
}

static void read_file(struct setup *setup, struct config_file pack, const char *path, struct diag *diag) {
    struct config_file *file = arena_keep(&setup->config.arena, mem_copy(&pack, sizeof pack));
    file->path = keep(setup, mem_string(path));
    struct buffer contents = {0};
    int error = file_read(setup->host, path, MAX_MANIFEST_BYTES, &contents);
    if (error)
        diag_error_in(diag, path, "cannot read this config: %s", file_problem(error));
    else if (config_add(&setup->config, file, buffer_bytes(&contents), diag) && !pack.is_neighbour)
        APPEND(setup->files, setup->file_count, file);
    buffer_free(&contents);
}

static void read_configuration(struct setup *setup, struct config_file pack, const char *folder, int depth,
                               struct diag *diag) {
    struct strings paths = paths_in(setup, folder);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (text_ends_with(path, ".yml") || text_ends_with(path, ".yaml") || text_ends_with(path, ".json"))
            read_file(setup, pack, path, diag);
        else if (depth < MOST_FOLDER_DEPTH && !file_is_link(setup->host, path))
            read_configuration(setup, pack, path, depth + 1, diag);
    }
    strings_free(&paths);
}

/* False if its pack.yml turns it off. */
static bool open_pack(struct setup *setup, const char *folder, struct config_file *pack) {
    struct buffer about = {0};
    file_read(setup->host, inside(setup, folder, "pack.yml"), MAX_MANIFEST_BYTES, &about);
    const char *namespace = config_setting(&setup->config, buffer_bytes(&about), "namespace");
    const char *enable = config_setting(&setup->config, buffer_bytes(&about), "enable");
    buffer_free(&about);
    const char *real = keep(setup, file_real_path(setup->host, folder));
    if (!namespace && real && has_folder(setup, folder, "configuration"))
    namespace = path_name(real);
    *pack = (struct config_file){.pack_folder = keep(setup, mem_string(folder)),
                                 .namespace =
                                     namespace && name_is_namespace(namespace) ? namespace : "minecraft"};
    return !enable || !text_equal(enable, "false");
}

static void add_assets(struct setup *setup, const char *pack) {
    strings_add(&setup->asset_folders,
                has_folder(setup, pack, "assets") ? mem_string(pack) : path_join(pack, "resourcepack"));
}

static void read_pack(struct setup *setup, const char *folder, bool even_if_off, struct diag *diag) {
    struct config_file pack;
    if (!open_pack(setup, folder, &pack) && !even_if_off)
        return;
    add_assets(setup, folder);
    read_configuration(setup, pack, inside(setup, folder, "configuration"), 0, diag);
    if (has_folder(setup, folder, "subpacks"))
        diag_warning_at(diag, &(struct place){.file = folder},
                        "its subpacks are not read; import any that holds animations by its own folder");
}

/* The pack that a config file or folder belongs to: the one whose `configuration` holds it, or else the
 * folder that it lies in, as in the classic zip. */
static const char *pack_around(struct setup *setup, const char *folder) {
    const char *real = keep(setup, file_real_path(setup->host, folder)), *found = NULL;
    const char *path = real ? inside(setup, real, "") : "";
    for (const char *at = path; (at = strstr(at, "/configuration/")); at++)
        found = at;
    return found ? keep(setup, mem_copy(path, (size_t)(found - path))) : folder;
}

/* A pack's textures and templates may be in its neighbours, and its characters are in CraftEngine's cache. */
static void look_around(struct setup *setup, const char *pack) {
    const char *real = keep(setup, file_real_path(setup->host, pack));
    const char *resources = real ? keep(setup, path_folder(real)) : "";
    if (!text_equal(path_name(resources), "resources"))
        return;
    setup->root = keep(setup, path_folder(resources));
    struct strings packs = paths_in(setup, resources);
    struct diag not_ours = {0};
    for (size_t i = 0; i < packs.count; i++) {
        add_assets(setup, packs.items[i]);
        struct config_file neighbour;
        bool is_on = open_pack(setup, packs.items[i], &neighbour);
        neighbour.is_neighbour = true;
        if (is_on)
            read_configuration(setup, neighbour, inside(setup, packs.items[i], "configuration"), 0,
                               &not_ours);
    }
    diag_free(&not_ours);
    strings_free(&packs);
}

static void read_one_file(struct setup *setup, const char *path, struct diag *diag) {
    struct config_file pack;
    open_pack(setup, pack_around(setup, keep(setup, path_folder(path))), &pack);
    add_assets(setup, pack.pack_folder);
    read_file(setup, pack, path, diag);
}

/* CraftEngine's folder, if `path` is that, its `resources`, or a folder above it; else NULL. */
static const char *find_root(struct setup *setup, const char *path) {
    static const char *const ways[] = {".", "CraftEngine", "plugins/CraftEngine"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        if (has_folder(setup, inside(setup, path, ways[i]), "resources"))
            return keep(setup, path_tidy(inside(setup, path, ways[i])));
    const char *real = keep(setup, file_real_path(setup->host, path));
    return real && text_equal(path_name(real), "resources") ? keep(setup, path_folder(real)) : NULL;
}

static void read_folder(struct setup *setup, const char *path, struct diag *diag) {
    const char *lone = inside(setup, path, "animated_images.yml"), *pack = pack_around(setup, path);
    if (has_folder(setup, pack, "configuration")) {
        read_pack(setup, pack, true, diag);
    } else if ((setup->root = find_root(setup, path))) {
        struct strings packs = paths_in(setup, inside(setup, setup->root, "resources"));
        for (size_t i = 0; i < packs.count; i++)
            read_pack(setup, packs.items[i], false, diag);
        strings_free(&packs);
    } else if (file_kind(setup->host, lone) == FILE_REGULAR) {
        read_one_file(setup, lone, diag);
    } else {
        diag_error_in(diag, path,
                      "this folder holds no CraftEngine setup; name plugins/CraftEngine, a pack in its "
                      "`resources`, or an animated_images.yml");
    }
}

bool setup_read(struct host *host, struct setup *setup, const char *path, struct diag *diag) {
    setup->host = host;
    setup->caches = json_object();
    struct diag found = {0};
    if (file_kind(host, path) == FILE_FOLDER)
        read_folder(setup, path, &found);
    else
        read_one_file(setup, path, &found);
    setup->own_asset_folders = setup->asset_folders.count;
    if (!setup->root && setup->file_count)
        look_around(setup, setup->files[0]->pack_folder);
    /* CraftEngine too goes on past a broken file, which may have nothing to do with emoji. */
    for (size_t i = 0; i < found.count; i++) {
        const struct diagnostic *item = &found.items[i];
        const struct place place = {.file = item->file, .line = item->line, .column = item->column};
        diag_add(diag, setup->file_count ? SEVERITY_WARNING : item->severity, &place, item->message);
    }
    bool ok = setup->file_count || !found.errors;
    diag_free(&found);
    return ok;
}

const char *setup_find_texture(struct setup *setup, const struct config_file *user, const char *texture) {
    if (!name_is_resource(texture))
        return NULL;
    int length = (int)strcspn(texture, ":");
    const char *inner =
        keep(setup, mem_format("assets/%.*s/textures/%s", length, texture, texture + length + 1));
    const char *path = inside(setup, inside(setup, user->pack_folder, "resourcepack"), inner);
    for (size_t i = 0; file_kind(setup->host, path) != FILE_REGULAR; i++) {
        if (i == setup->asset_folders.count)
            return NULL;
        path = inside(setup, setup->asset_folders.items[i], inner);
    }
    return path;
}

uint32_t setup_cached_character(struct setup *setup, const char *font, const char *image) {
    if (setup->root && name_is_resource(font) && !json_object_get(setup->caches, font)) {
        const char *name =
            keep(setup, mem_format("cache/font/%s.json", keep(setup, text_replace(font, ":", "/"))));
        struct buffer contents = {0};
        file_read(setup->host, inside(setup, setup->root, name), MAX_MANIFEST_BYTES, &contents);
        json_t *cache = json_parse(buffer_bytes(&contents), &(json_error_t){0});
        json_object_set_new(setup->caches, font, cache ? cache : json_null());
        buffer_free(&contents);
    }
    int character = json_int_or(json_object_get(json_object_get(setup->caches, font), image), 0);
    return character > 0 ? (uint32_t)character : 0;
}

static void list_core_shaders(struct setup *setup, const char *folder, struct strings *paths) {
    struct strings shaders = paths_in(setup, inside(setup, folder, "assets/minecraft/shaders/core"));
    for (size_t i = 0; i < shaders.count; i++) {
        const char *name = path_name(shaders.items[i]);
        if (text_starts_with(name, "rendertype_text") || text_starts_with(name, "text."))
            strings_add(paths, mem_string(shaders.items[i]));
    }
    strings_free(&shaders);
}

void setup_list_text_shaders(struct setup *setup, struct strings *paths) {
    for (size_t i = 0; i < setup->own_asset_folders; i++) {
        list_core_shaders(setup, setup->asset_folders.items[i], paths);
        struct strings overlays = paths_in(setup, setup->asset_folders.items[i]);
        for (size_t k = 0; k < overlays.count; k++)
            list_core_shaders(setup, overlays.items[k], paths);
        strings_free(&overlays);
    }
}

void setup_free(struct setup *setup) {
    json_decref(setup->caches);
    strings_free(&setup->asset_folders);
    free(setup->files);
    config_free(&setup->config);
}
