#include "pack/output/resources.h"

#include "game/releases/overlays.h"
#include "game/releases/own_shaders.h"
#include "game/verify/verify.h"
#include "pack/output/fonts.h"
#include "pack/output/textures.h"

/* For `verify`, which is given a zip and no manifest. */
static void put_releases(struct fileset *files, const struct pack_spec *spec) {
    struct buffer names = {0};
    for (const struct release *release = releases; release < releases + release_count; release++)
        if (spec->releases & release_bit(release))
            buffer_format(&names, "%s%s", names.size ? ", " : "", release->name);
    buffer_add_char(&names, '\n');
    fileset_put(files, fileset_own(files, &names), RELEASES_FOLDER "%s.txt", spec->id);
}

/* When a plugin merges packs, it gives one range to all the overlay entries for one folder. So only the whole
 * pack lists the stills a second time, for snapshots.
 */
static void put_shaders(struct fileset *files, const struct pack *pack, const char *namespace,
                        bool is_whole) {
    const struct pack_spec *spec = pack->spec;
    json_t *meta = overlays_open(files);
    bool has_sheets = pack_needs_shaders(pack), has_stills = pack_has_stills_overlay(pack);
    /* A shader that was edited by hand imports it, whether or not there are sheets. */
    if (has_sheets || spec->shaders == SHADERS_INCLUDE)
        own_shaders_write_include(files);
    if (has_sheets && pack->patch.has_host)
        patch_write(&pack->patch, files, meta, spec->animate_newer, !is_whole);
    else if (has_sheets && spec->shaders != SHADERS_INCLUDE)
        own_shaders_write(files, meta, spec->animate_newer);
    if (has_stills)
        overlays_add_stills(meta, is_whole);
    overlays_describe(meta, pack_description(spec), spec->description);
    overlays_close(meta, files);
    if (spec->releases_given)
        put_releases(files, spec);
    if (has_stills)
        textures_write_stills(files, pack, namespace);
}

void resources_write_shaders(struct fileset *files, const struct pack *pack, const char *namespace) {
    put_shaders(files, pack, namespace, false);
}

static void put_shaders_and_sheets(struct fileset *files, const struct pack *pack, bool is_whole) {
    put_shaders(files, pack, pack->spec->namespace, is_whole);
    textures_write(files, pack, arena_format(&files->arena, "assets/%s/textures", pack->spec->namespace));
}

void resources_write_for_plugin(struct fileset *files, const struct pack *pack, const char *folder) {
    struct fileset resources = {0};
    put_shaders_and_sheets(&resources, pack, false);
    fileset_absorb(files, folder, &resources);
}

void resources_write_whole(struct fileset *files, const struct pack *pack) {
    for (size_t i = 0; i < pack->base.count; i++)
        fileset_put(files, pack->base.files[i].bytes, "%s", pack->base.files[i].path);
    fonts_write(files, pack);
    put_shaders_and_sheets(files, pack, true);
    if (pack->icon.size)
        fileset_put(files, pack->icon, "pack.png");
}
