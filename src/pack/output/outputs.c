#include "pack/output/outputs.h"

#include "base/util/embedded.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/zip_write.h"
#include "game/verify/verify.h"
#include "pack/output/one_glyph.h"
#include "pack/output/plugins.h"
#include "pack/output/resources.h"
#include "pack/output/styledchat.h"

#include <sha1.h>
#include <string.h>

#define USUAL_WORLD "world"

#define HOMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* CraftEngine never reads the copy in the zip, so a base's own file of that name can stay. */
static void add_config(struct fileset *contents, const struct pack *pack, struct diag *diag) {
    for (size_t i = 0; i < pack->config.count; i++) {
        const struct file *file = &pack->config.files[i];
        const struct file *theirs = fileset_find(contents, file->path);
        if (theirs && !bytes_have(theirs->bytes, 0, embedded_text("templates/generated.yml")))
            diag_warning_at(
                diag, pack->spec->base_place,
                "the base pack has its own %s, which stays in the zip in place of packgen's; use the "
                "one beside the zip, or remove the base's",
                file->path);
        else
            fileset_put(contents, file->bytes, "%s", file->path);
    }
}

/* Judges the finished pack as `verify` does. Only a base can bring faults into it. */
static void warn_of_base_faults(const struct fileset *contents, const struct pack_spec *spec,
                                struct diag *diag) {
    struct diag faults = {0};
    verify_and_warn(contents, &faults);
    diag_relay(diag, &faults, spec->base_place, spec->base_path);
    diag_free(&faults);
}

static void write_zip(struct fileset *files, const struct pack *pack, struct diag *diag) {
    struct fileset contents = {0};
    struct buffer zip = {0};
    resources_write_whole(&contents, pack);
    add_config(&contents, pack, diag);
    if (pack->base.count)
        warn_of_base_faults(&contents, pack->spec, diag);
    zip_write(&contents, &zip, diag);
    fileset_free(&contents);

    char sha1[SHA1_DIGEST_STRING_LENGTH];
    SHA1Data(zip.data, zip.size, sha1);
    const char *name = arena_format(&files->arena, "%s.zip", pack->spec->name);
    fileset_put(files, fileset_own(files, &zip), "%s", name);
    fileset_put(files, bytes_of_string(arena_format(&files->arena, "%s  %s\n", sha1, name)), "%s.sha1", name);
}

const struct output output_table[] = {
    {"craftengine", "CraftEngine", PLUGIN_CRAFTENGINE, .check = craftengine_check_pack,
     .write = craftengine_write, .spell = craftengine_spell, .homes = HOMES("plugins/CraftEngine"),
     .below_home = "resources/", .folder_for_pack = true, .sends_pack = true, .draws_sprites = true,
     .reload = "/ce reload all",
     .merging = MESSAGE("Put its zip in `plugins`, and add the zip's name to the list "
                        "`resource-pack.merge-external-zip-files` in `plugins/CraftEngine/config.yml`.")},
    {"nexo", "Nexo", PLUGIN_NEXO, .check = nexo_check_pack, .write = nexo_write, .spell = nexo_spell,
     .one_glyph = true, .homes = HOMES("plugins/Nexo"), .below_home = "", .sends_pack = true,
     .reload = "/nexo reload", .merging = MESSAGE("Put its zip in `plugins/Nexo/pack/external_packs`.")},
    {"oraxen", "Oraxen", PLUGIN_ORAXEN, .check = oraxen_check_pack, .write = oraxen_write,
     .spell = oraxen_spell, .one_glyph = true, .homes = HOMES("plugins/Oraxen"), .below_home = "",
     .sends_pack = true, .reload = "/oraxen reload all", .shares = oraxen_shares,
     .merging = MESSAGE("Put its zip in `plugins/Oraxen/pack/uploads`.")},
    {"itemsadder", "ItemsAdder", PLUGIN_ITEMSADDER, .check = itemsadder_check_pack, .write = itemsadder_write,
     .spell = itemsadder_spell, .one_glyph = true, .homes = HOMES("plugins/ItemsAdder"), .below_home = "",
     .permission = itemsadder_permission, .open_permission = ITEMSADDER_OPEN,
     .chat_permission = "ia.user.image.chat", .types_ids = true, .sends_pack = true, .reload = "/iazip",
     .shares = itemsadder_shares,
     .merging =
         MESSAGE("Unpack it in a new folder, such as `plugins/ItemsAdder/contents/base/resourcepack`.")},
    {"skript", "Skript", PLUGIN_SKRIPT, .check = skript_check_pack, .write = skript_write,
     .spell = skript_spell, .types = skript_types, .homes = HOMES("plugins/Skript"), .below_home = "",
     .reload = "/sk reload"},
    {"styledchat", "Styled Chat", PLUGIN_STYLEDCHAT, .check = styledchat_check_pack,
     .write = styledchat_write, .spell = styledchat_spell, .types = styledchat_types, .homes = HOMES("."),
     .below_home = "", .sign = STYLEDCHAT_CONFIG, .reload = "/styledchat reload"},
    {"geyser", "Geyser", PLUGIN_GEYSER, .check = geyser_check_pack, .write = geyser_write,
     .homes = HOMES("plugins/Geyser-Spigot", "plugins/Geyser-Velocity", "plugins/Geyser-BungeeCord",
                    "config/Geyser-Fabric", "config/Geyser-NeoForge"),
     .below_home = ""},
    {"discordsrv", "DiscordSRV", PLUGIN_DISCORDSRV, .check = discordsrv_check_pack, .write = discordsrv_write,
     .homes = HOMES("plugins/DiscordSRV"), .below_home = "", .is_pasted = true, .reload = "/discord reload"},
    {"datapack", "Data pack", OUTPUT_ALWAYS, .write = datapack_write, .below_home = "datapacks/",
     .world_file = DATAPACK_ENDING},
    {"config", "CraftEngine's config", OUTPUT_ALWAYS, .write = craftengine_write_config},
    {"zip", "Resource pack", OUTPUT_ALWAYS, .write = write_zip},
};

const size_t output_count = COUNT_OF(output_table);

const struct output *output_of_plugin(enum plugin plugin) {
    for (size_t i = 0; i < output_count; i++)
        if (output_table[i].plugin == (int)plugin)
            return &output_table[i];
    return NULL;
}

const struct output *output_named(const char *name) {
    for (size_t i = 0; i < output_count; i++)
        if (text_equal(output_table[i].name, name))
            return &output_table[i];
    return NULL;
}

const struct output *output_of_world(void) {
    const struct output *output = output_table;
    while (!output->world_file)
        output++;
    return output;
}

bool output_is_wanted(const struct output *output, const struct pack_spec *spec) {
    return output->plugin == OUTPUT_ALWAYS || spec->plugins[output->plugin];
}

static struct pack pack_as_given(const struct output *output, const struct pack *pack, struct arena *arena) {
    return output->one_glyph ? one_glyph_pack(arena, pack) : *pack;
}

void outputs_check(const struct pack *pack, struct diag *diag) {
    struct arena arena = {0};
    for (const struct output *output = output_table; output < output_table + output_count; output++) {
        if (!output->check || !output_is_wanted(output, pack->spec))
            continue;
        const struct pack given = pack_as_given(output, pack, &arena);
        output->check(&given, diag);
    }
    arena_free(&arena);
}

struct writing {
    struct pack pack;
    struct fileset files[COUNT_OF(output_table)];
    struct diag diags[COUNT_OF(output_table)];
};

/* From the end of the table, as the zip takes longest. */
static void write_output(void *context, size_t task) {
    struct writing *writing = context;
    size_t row = output_count - 1 - task;
    const struct output *output = &output_table[row];
    if (!output_is_wanted(output, writing->pack.spec))
        return;
    struct fileset *files = &writing->files[row];
    struct pack given = pack_as_given(output, &writing->pack, &files->arena);
    output->write(files, &given, &writing->diags[row]);
}

void outputs_write(struct host *host, int threads, struct fileset *files, struct pack *pack,
                   struct diag *diag) {
    struct writing writing = {.pack = *pack};
    craftengine_make_config(&writing.pack.config, pack, &files->arena);
    zip_write_prepare();
    host_run(host, &(struct tasks){output_count, threads, write_output, NULL, &writing});
    for (size_t row = 0; row < output_count; row++) {
        const struct output *output = &output_table[row];
        fileset_absorb(files, output->plugin == OUTPUT_ALWAYS ? NULL : output->name, &writing.files[row]);
        diag_absorb(diag, &writing.diags[row]);
    }
    fileset_free(&writing.pack.config);
    const struct file *checksum =
        fileset_find(files, arena_format(&files->arena, "%s.zip.sha1", pack->spec->name));
    pack->sha1 = arena_format(&files->arena, "%.40s", (const char *)checksum->bytes.data);
}

const struct output *outputs_with_one_glyph(const struct pack_spec *spec) {
    for (size_t i = 0; i < output_count; i++)
        if (output_table[i].one_glyph && output_is_wanted(&output_table[i], spec))
            return &output_table[i];
    return NULL;
}

const struct output *outputs_without_pages(const struct pack_spec *spec) {
    for (size_t i = 0; i < output_count; i++)
        if (output_table[i].spell && !output_table[i].one_glyph && output_is_wanted(&output_table[i], spec))
            return NULL;
    return outputs_with_one_glyph(spec);
}

bool outputs_have_chat_plugin(const bool *plugins) {
    for (size_t i = 0; i < output_count; i++)
        if (output_table[i].spell && plugins[output_table[i].plugin])
            return true;
    return false;
}

bool outputs_send_pack(const bool *plugins) {
    for (size_t i = 0; i < output_count; i++)
        if (output_table[i].sends_pack && plugins[output_table[i].plugin])
            return true;
    return false;
}

const char *output_find_home(struct host *host, const struct output *output, const char *server) {
    for (const char *const *home = output->homes; home && *home; home++) {
        char *path = path_join(server, output->sign ? output->sign : *home);
        bool found = file_kind(host, path) == (output->sign ? FILE_REGULAR : FILE_FOLDER);
        free(path);
        if (found)
            return *home;
    }
    return NULL;
}

void output_place(struct fileset *placed, const struct output *output, const struct fileset *outputs,
                  const char *home) {
    size_t length = strlen(output->name);
    const char *folder =
        arena_keep(&placed->arena, path_join(home ? home : output->homes[0], output->below_home));
    for (size_t i = 0; i < outputs->count; i++) {
        const struct file *file = &outputs->files[i];
        if (text_starts_with(file->path, output->name) && file->path[length] == '/')
            fileset_put(placed, file->bytes, "%s%s", folder, file->path + length + 1);
    }
}

void output_place_in_world(struct fileset *placed, const struct pack_spec *spec,
                           const struct fileset *outputs, const char *world) {
    const struct output *output = output_of_world();
    const char *name = arena_format(&placed->arena, "%s%s", spec->name, output->world_file);
    fileset_put(placed, fileset_find(outputs, name)->bytes, "%s/%s%s", world ? world : USUAL_WORLD,
                output->below_home, name);
}
