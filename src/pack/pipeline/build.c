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
#include "pack/pipeline/joined_warnings.h"
#include "pack/pipeline/server.h"
#include "picture/codec/image_file.h"
#include "picture/codec/png_chunk.h"
#include "picture/codec/png_encode.h"

#define MOST_NAMED 5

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
    build->pack.icon = png_chunk_strip(&build->outputs.arena, fileset_own(&build->outputs, &file));
    image_free(&picture);
    diag_relay(diag, &own, spec->icon_place, spec->icon_path);
    diag_free(&own);
}

static void list_emoji(struct build *build) {
    const struct manifest *manifest = &build->manifest;
    struct emoji *emoji = arena_alloc(&build->outputs.arena, manifest->count, sizeof *emoji);
    for (size_t i = 0; i < manifest->count; i++)
        if (build->sheets[i].facts.pages && !build->left_out[i])
            emoji[build->pack.count++] =
                (struct emoji){.spec = &manifest->animations[i], .sheet = &build->sheets[i]};
    build->pack.emoji = build->emoji = emoji;
}

static void assign_characters(struct build *build, struct server *server, struct diag *diag) {
    const struct manifest *manifest = &build->manifest;
    size_t count = build->pack.count;
    struct characters *characters = arena_alloc(&build->outputs.arena, count, sizeof *characters);
    struct lock_request *requests = mem_alloc(count, sizeof *requests);
    for (size_t i = 0; i < count; i++) {
        struct emoji *emoji = &build->emoji[i];
        emoji->characters = &characters[i];
        requests[i] = (struct lock_request){
            emoji->spec,
            emoji->sheet->facts.pages,
            sheet_longest_shift(emoji->sheet),
            sheet_advance(emoji->sheet),
            history_advance(&build->history, emoji),
            lock_fingerprint(&build->outputs.arena, build->pictures[emoji->spec - manifest->animations])};
    }
    if (manifest->pack.first_char)
        lock_start_at(&build->lock, manifest->pack.first_char);
    base_reserve_characters(&build->pack.base, manifest, &build->lock);
    if (server)
        server_tell_lock(server, manifest, &build->lock);
    build->is_assigned = true;
    lock_assign(&build->lock, requests, count, build->history.last_build, characters, diag);
    for (size_t i = 0; i < count; i++)
        sheet_suit_shifts(&build->sheets[build->emoji[i].spec - manifest->animations], characters[i].shifts);
    free(requests);
}

static void add_one_pages(struct build *build, struct diag *diag) {
    const struct animation_spec *specs = build->manifest.animations;
    struct emoji *end = build->emoji + build->pack.count;
    bool *wanted = mem_alloc(build->manifest.count, sizeof *wanted),
         for_plugin = outputs_with_one_glyph(build->pack.spec);
    for (const struct emoji *emoji = build->emoji; emoji < end; emoji++)
        wanted[emoji->spec - specs] = emoji_has_old_text(emoji) || (for_plugin && one_glyph_replaces(emoji));
    const struct sheet *const *sheets = convert_one_pages(build->conversion, wanted, diag);
    for (struct emoji *emoji = build->emoji; emoji < end; emoji++)
        emoji->one_page = sheets[emoji->spec - specs];
    free(wanted);
}

bool build_read(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag) {
    *build = (struct build){.pack.spec = &build->manifest.pack, .threads = options->threads};
    struct manifest *manifest = &build->manifest;
    manifest_load(host, manifest, options->manifest_path, diag);
    build->left_out = arena_alloc(&manifest->arena, manifest->count, sizeof *build->left_out);
    for (int plugin = 0; options->plugins && plugin < PLUGIN_COUNT; plugin++)
        manifest->pack.plugins[plugin] = options->plugins[plugin];
    build->has_lock =
        manifest->root &&
        lock_load(host, &build->lock, arena_keep(&manifest->arena, lock_path_for(manifest->path)), diag);
    return manifest->root;
}

void build_load_base(struct build *build, struct diag *diag) {
    if (build->manifest.pack.icon_path)
        load_icon(build, diag);
    if (build->manifest.pack.base_path)
        base_load(&build->pack, &build->manifest, diag);
}

static bool refuse_lock_change(const struct lock *lock, struct diag *diag) {
    if (lock->removals.count && !lock->joined) {
        struct arena arena = {0};
        diag_error_in(diag, lock->path,
                      "the pack no longer has %s, so the lock file would change, which --locked forbids; if "
                      "that is meant, build once without it and commit the lock file",
                      message_list(&arena, &lock->removals, MOST_NAMED));
        arena_free(&arena);
        return false;
    }
    return diag_error_in(
        diag, lock->path,
        lock->joined    ? "the lock file has a merge conflict to resolve, which --locked forbids; "
                          "build once without it and commit the lock file"
        : lock->as_read ? "the lock file would change, which --locked forbids; build once without "
                          "it and commit the lock file"
                        : "the lock file would be created, which --locked forbids; build once "
                          "without it and commit the lock file");
}

/* Under --locked the file stays as it is, even where it is older or lacks a note. */
static bool finish_lock(struct build *build, const struct build_options *options, struct diag *diag) {
    struct lock *lock = &build->lock;
    if (options->locked && lock_must_change(lock))
        return refuse_lock_change(lock, diag);
    lock_update(lock);
    if (options->server)
        lock_note_released(lock);
    build->lock_text = options->locked ? lock->contents : lock_text(lock, &build->outputs.arena);
    return true;
}

static void check_missing_lock(const struct build *build, const char *output_folder, struct diag *diag) {
    if (build->has_lock && !build->lock.as_read && json_object_size(build->history.last_build))
        diag_error_in(
            diag, build->lock.path,
            "the lock file is missing, though %s/%s.json shows that this pack has been built; "
            "restore it from a backup or version control, or rename it if you renamed the manifest. "
            "To start again with new characters, delete that report",
            output_folder, build->pack.spec->name);
}

bool build_emoji(struct build *build, const struct build_options *options, struct diag *diag) {
    struct pack *pack = &build->pack;
    build->conversion = convert_all(build, options, diag);
    check_missing_lock(build, options->output_folder, diag);
    if (!build->has_lock || (diag->errors && !options->keep_going))
        return false;
    list_emoji(build);
    if (!pack->count)
        return false;
    assign_characters(build, options->server, diag);
    pack_check_images(pack, diag);
    if (outputs_with_one_glyph(pack->spec))
        glyph_config_check_keys(pack, diag);
    base_check_clashes(pack, diag);
    if (!diag->errors || options->keep_going)
        add_one_pages(build, diag);
    if (diag->errors && !options->keep_going)
        return false;
    if (!finish_lock(build, options, diag))
        return false;
    losses_warn(pack, diag);
    outputs_check(pack, diag);
    history_check_others(&build->history, pack, &build->lock, diag);
    history_describe(pack, &build->lock, &build->changes);
    return true;
}

static bool make_outputs(struct build *build, struct diag *diag) {
    struct fileset *outputs = &build->outputs;
    const char *name = build->manifest.pack.name, *zip_name = arena_format(&outputs->arena, "%s.zip", name);
    outputs_write(build->manifest.host, build->threads, outputs, &build->pack, diag);
    build->zip = fileset_find(outputs, zip_name)->bytes;
    if (build->zip.size > MAX_PACK_BYTES)
        convert_refuse_size(&build->manifest, diag);
    if (diag->errors)
        return false;
    build->report = report_make(&build->pack, zip_name, build->pack.sha1, build->zip.size);
    fileset_put(outputs, json_print(&outputs->arena, build->report), "%s.json", name);
    return true;
}

bool build_make(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag) {
    if (!build_read(host, build, options, diag))
        return false;
    if (!build->manifest.count && !diag->errors)
        diag_error_in(diag, build->manifest.path,
                      "the manifest lists no animations; add one with `packgen add`, or under `animations`");
    build_load_base(build, diag);
    if (options->output_folder && !diag->errors)
        history_load(&build->history, host, options->output_folder, build->pack.spec->name);
    bool ok = build_emoji(build, options, diag) && make_outputs(build, diag);
    convert_tidy_cache(build->conversion, ok);
    joined_warnings_apply(diag);
    size_t warnings = diag->count;
    if (ok && options->strict && warnings)
        diag_error_in(diag, build->manifest.path,
                      "the build has %zu {warning|warnings}, which --strict forbids; fix {it|them}, or build "
                      "without --strict",
                      warnings);
    return !diag->errors;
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
