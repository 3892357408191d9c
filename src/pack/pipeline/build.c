#include "pack/pipeline/build.h"

#include "base/util/host.h"
#include "base/util/path.h"
#include "pack/output/glyph_config.h"
#include "pack/output/losses.h"
#include "pack/output/one_glyph.h"
#include "pack/output/outputs.h"
#include "pack/output/report.h"
#include "pack/pipeline/base.h"
#include "pack/pipeline/base_clashes.h"
#include "pack/pipeline/convert.h"
#include "picture/codec/image_file.h"
#include "picture/codec/png_chunk.h"
#include "picture/codec/png_encode.h"

static void load_icon(struct build *build, struct diag *diag) {
    const struct pack_spec *spec = &build->manifest.pack;
    struct diag own = {0};
    struct buffer file = {0};
    struct image picture = {0};
    if (image_file_read(build->manifest.host, spec->icon_path, &file, &own) &&
        reader_first_frame(buffer_bytes(&file), &picture, &own) &&
        !bytes_have(buffer_bytes(&file), 0, PNG_SIGNATURE)) {
        buffer_cut(&file, 0);
        png_encode(&picture, &file);
    }
    build->pack.icon = fileset_own(&build->outputs, &file);
    image_free(&picture);
    diag_relay(diag, &own, spec->icon_place, spec->icon_path);
    diag_free(&own);
}

static bool assign_characters(struct build *build, struct emoji *emoji, struct diag *diag) {
    const struct manifest *manifest = &build->manifest;
    struct characters *characters = arena_alloc(&build->outputs.arena, manifest->count, sizeof *characters);
    struct lock_request *requests = mem_alloc(manifest->count, sizeof *requests);
    for (size_t i = 0; i < manifest->count; i++) {
        const struct sheet *sheet = &build->sheets[i];
        emoji[i] = (struct emoji){&manifest->animations[i], sheet, &characters[i], NULL};
        requests[i] = (struct lock_request){emoji[i].spec, sheet->facts.pages,
                                            .earlier_advance = history_advance(&build->history, &emoji[i])};
        for (int page = 0; page < sheet->facts.pages; page++)
            requests[i].shifts[page] = sheet->glyphs[page].shift;
    }
    if (manifest->pack.first_char)
        lock_start_at(&build->lock, manifest->pack.first_char);
    base_reserve_characters(&build->pack.base, manifest, &build->lock);
    bool ok =
        lock_assign(&build->lock, requests, manifest->count, build->history.last_build, characters, diag);
    free(requests);
    return ok;
}

static bool add_one_pages(struct build *build, struct emoji *emoji, struct diag *diag) {
    size_t errors = diag->errors, count = build->pack.count;
    bool *wanted = mem_alloc(count, sizeof *wanted), for_plugin = outputs_with_one_glyph(build->pack.spec);
    for (size_t i = 0; i < count; i++)
        wanted[i] = emoji_has_old_text(&emoji[i]) || (for_plugin && one_glyph_replaces(&emoji[i]));
    const struct sheet *const *sheets = convert_one_pages(build->conversion, wanted, diag);
    for (size_t i = 0; i < count; i++)
        emoji[i].one_page = sheets[i];
    free(wanted);
    return diag->errors == errors;
}

bool build_read(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag) {
    *build = (struct build){.pack.spec = &build->manifest.pack, .threads = options->threads};
    struct manifest *manifest = &build->manifest;
    if (manifest_load(host, manifest, options->manifest_path, diag) && !manifest->count)
        diag_error_in(diag, manifest->path,
                      "the manifest lists no animations; add one with `packgen add`, or under `animations`");
    for (int plugin = 0; options->plugins && plugin < PLUGIN_COUNT; plugin++)
        manifest->pack.plugins[plugin] = options->plugins[plugin];
    if (manifest->root)
        lock_load(host, &build->lock, arena_keep(&manifest->arena, lock_path_for(manifest->path)), diag);
    return manifest->root;
}

void build_load_base(struct build *build, struct diag *diag) {
    if (build->manifest.pack.icon_path)
        load_icon(build, diag);
    if (build->manifest.pack.base_path)
        base_load(&build->pack, &build->manifest, diag);
}

bool build_assign(struct build *build, const struct build_options *options, struct diag *diag) {
    struct pack *pack = &build->pack;
    struct emoji *emoji = arena_alloc(&build->outputs.arena, build->manifest.count, sizeof *emoji);
    pack->emoji = emoji;
    pack->count = build->manifest.count;
    if (options->output_folder)
        history_load(&build->history, build->manifest.host, options->output_folder, pack->spec->name);
    if (!assign_characters(build, emoji, diag) || !pack_check_images(pack, diag) ||
        (outputs_with_one_glyph(pack->spec) && !glyph_config_check_keys(pack, diag)) ||
        !base_check_clashes(pack, diag) || !add_one_pages(build, emoji, diag))
        return false;
    if (options->locked && lock_changed(&build->lock))
        return diag_error_in(
            diag, build->lock.path,
            "the lock file %s, which --locked forbids; build once without it and commit the lock file",
            build->lock.joined    ? "has a merge conflict to resolve"
            : build->lock.as_read ? "would change"
                                  : "would be created");
    build->lock_text = lock_text(&build->lock, &build->outputs.arena);
    losses_warn(pack, diag);
    history_check_others(&build->history, pack, &build->lock, diag);
    history_describe(&build->history, pack, &build->lock, &build->changes);
    return true;
}

bool build_outputs(struct build *build, struct diag *diag) {
    size_t errors = diag->errors;
    struct fileset *outputs = &build->outputs;
    const char *name = build->manifest.pack.name, *zip_name = arena_format(&outputs->arena, "%s.zip", name);
    outputs_write(build->manifest.host, build->threads, outputs, &build->pack, diag);
    build->zip = fileset_find(outputs, zip_name)->bytes;
    if (build->zip.size > MAX_PACK_BYTES)
        convert_refuse_size(&build->manifest, diag);
    if (diag->errors != errors)
        return false;
    struct bytes checksum = fileset_find(outputs, arena_format(&outputs->arena, "%s.sha1", zip_name))->bytes;
    const char *sha1 = arena_format(&outputs->arena, "%.40s", (const char *)checksum.data);
    build->report = report_make(&build->pack, zip_name, sha1, build->zip.size);
    fileset_put(outputs, json_print(&outputs->arena, build->report), "%s.json", name);
    return true;
}

bool build_make(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag) {
    size_t errors = diag->errors, messages = diag->count;
    if (!build_read(host, build, options, diag))
        return false;
    /* Each of these runs whatever the others found, so that one run reports everything. */
    build_load_base(build, diag);
    build->conversion = convert_all(build, options, diag);
    bool ok = diag->errors == errors && build_assign(build, options, diag) && build_outputs(build, diag);
    convert_tidy_cache(build->conversion, ok);
    size_t warnings = diag->count - messages;
    if (ok && options->strict && warnings)
        diag_error_in(
            diag, build->manifest.path,
            "the build has %zu warning%s, which --strict forbids; mend %s, or build without --strict",
            warnings, plural(warnings), warnings == 1 ? "it" : "them");
    return diag->errors == errors;
}

void build_free(struct build *build) {
    for (size_t i = 0; build->sheets && i < build->manifest.count; i++)
        sheet_free(&build->sheets[i]);
    free(build->sheets);
    convert_free(build->conversion);
    json_decref(build->report);
    fileset_free(&build->outputs);
    base_free(&build->pack);
    strings_free(&build->changes);
    history_free(&build->history);
    lock_free(&build->lock);
    manifest_free(&build->manifest);
    *build = (struct build){0};
}
