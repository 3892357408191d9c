/* Other people's packs: verified, and built on as a base. An input is a zip, or else files that each follow a
 * line "--- PATH", so that a zip's checksums do not shield the JSON and the shaders. */
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "fuzz/frames.h"
#include "fuzz/fuzz.h"
#include "fuzz/sample.h"
#include "game/releases/base_pack.h"
#include "game/releases/pack_zip.h"
#include "game/verify/verify.h"
#include "pack/output/resources.h"
#include "pack/pipeline/base.h"
#include "pack/pipeline/base_clashes.h"

#define MOST_BYTES MIB

static void split_files(struct bytes input, struct fileset *files) {
    while (input.size) {
        struct bytes name = fuzz_take_until(&input, "\n");
        struct bytes contents = fuzz_isolate(fuzz_take_until(&input, "\n--- "));
        arena_keep(&files->arena, (void *)contents.data);
        /* As both readers of real packs do. */
        const char *path = arena_keep(&files->arena, mem_copy(name.data, name.size));
        fileset_put(files, contents, "%s", (char *)arena_keep(&files->arena, utf8_repair(path)));
    }
}

static bool is_slow(const struct fileset *files) {
    for (size_t i = 0; i < files->count; i++)
        if (files->files[i].bytes.size > MOST_BYTES || frames_are_slow(files->files[i].bytes))
            return true;
    return false;
}

static void check_verdicts(const struct fileset *files) {
    struct verification result;
    verify_pack(&result, files, NULL, 0);
    size_t met = 0;
    for (size_t i = 0; i < release_count; i++)
        met += result.verdicts[i].counts[EFFECT_STOPS] + result.verdicts[i].counts[EFFECT_DROPS];
    json_t *json = verification_json(&result);
    CHECK(!met == json_is_true(json_object_get(json, "ok")));
    json_decref(json);
    verification_free(&result);
}

static void check_merge(const struct pack *pack) {
    struct fileset merged = {0};
    resources_write_whole(&merged, pack);
    for (size_t i = 0; i < merged.count; i++)
        CHECK(path_is_contained(merged.files[i].path));
    for (size_t i = 0; i < pack->base.count; i++)
        CHECK(fileset_find(&merged, pack->base.files[i].path));
    json_error_t error;
    json_t *meta = json_parse(fileset_find(&merged, "pack.mcmeta")->bytes, &error);
    CHECK(json_is_object(json_object_get(meta, "pack")));
    json_decref(meta);
    fileset_free(&merged);
}

static void build_on(struct fileset *as_read, struct bytes settings) {
    struct pack_spec spec = sample_pack_spec;
    spec.shaders = fuzz_choose(&settings, 0, 1) ? SHADERS_INCLUDE : SHADERS_PATCH;
    spec.animate_newer = fuzz_choose(&settings, 0, 1);
    struct animation_spec animation = sample_animation("a");
    struct emoji emoji = {&animation, &sample_sheet, &sample_characters, NULL};
    struct pack pack = {.spec = &spec, .emoji = &emoji, .count = 1};
    struct diag diag = {0};
    if (base_adopt(&pack.base, as_read, KEEP_PUBLIC, &pack.base_notes, &diag) &&
        base_check_clashes(&pack, &diag) &&
        (spec.shaders == SHADERS_INCLUDE ||
         patch_plan(&pack.patch, &pack.base, false, releases_all(), &pack.base_notes, &diag)))
        check_merge(&pack);
    else
        CHECK(diag.errors);
    diag_free(&diag);
    base_free(&pack);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes input = {data, size}, settings = fuzz_take_settings(&input, 2);
    struct fileset files = {0};
    struct diag diag = {0};
    bool ok = true;
    if (bytes_have(input, 0, "PK"))
        ok = pack_zip_read(input, &files, &(struct zip_oddities){0}, &diag);
    else
        split_files(input, &files);
    CHECK(ok == !diag.errors);
    if (ok && !is_slow(&files)) {
        check_verdicts(&files);
        build_on(&files, settings);
    }
    diag_free(&diag);
    fileset_free(&files);
    return 0;
}
