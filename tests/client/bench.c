#include "client/bench.h"

#include "base/util/json.h"
#include "base/util/text.h"
#include "client/model/shaderc.h"
#include "support/command.h"

int bench_setup(void **state) {
    struct bench *bench = mem_alloc(1, sizeof *bench);
    bench->gpu = *state;
    bench->scratch = scratch_new();
    bench->arena = &bench->scratch->arena;
    bench->random = (struct random){1};
    bench->surroundings = (struct surroundings){7, 12, 110, true, {1, 0.9F, 0.95F, 1}};
    bench->stock_atlas = atlas_new(bench->gpu, STOCK_ATLAS_SIDE, 0);
    bench_use_atlas(bench, STOCK_ATLAS_SIDE);
    *state = bench;
    return 0;
}

int bench_teardown(void **state) {
    struct bench *bench = *state;
    atlas_free(bench->atlas);
    atlas_free(bench->stock_atlas);
    json_decref(bench->report);
    buffer_free(&bench->manifest);
    diag_free(&bench->diag);
    scratch_free(bench->scratch);
    free(bench);
    return 0;
}

void bench_add(struct bench *bench, const char *name, const struct clip *clip, const char *keys) {
    scratch_write(bench->scratch, arena_format(bench->arena, "%s.gif", name), clip_gif(bench->arena, clip));
    buffer_format(&bench->manifest, "  - {name: %s, gif: %s.gif, %s}\n", name, name, keys);
}

const struct clip *bench_add_noise(struct bench *bench, const char *name, int width, int height, int count,
                                   const char *keys) {
    const struct clip *clip = clip_new(bench->arena, &bench->random, width, height, count);
    bench_add(bench, name, clip, keys);
    return clip;
}

void bench_build(struct bench *bench, const char *pack_keys) {
    scratch_write_text(bench->scratch, "manifest.yml",
                       arena_format(bench->arena, "pack: {name: emoji, %s}\nanimations:\n%s", pack_keys,
                                    buffer_string(&bench->manifest)));
    bench_build_file(bench, "manifest.yml");
}

static json_t *read_report(struct bench *bench) {
    struct pack *outputs = pack_new(bench->arena);
    pack_add_folder(outputs, "", scratch_path(bench->scratch, "dist"));
    for (const struct pack_file *file = outputs->files; file; file = file->next) {
        if (text_ends_with(file->path, ".zip")) {
            const char *report = arena_keep(bench->arena, text_replace(file->path, ".zip", ".json"));
            return pack_json(outputs, report, &bench->diag);
        }
    }
    return NULL;
}

void bench_build_file(struct bench *bench, const char *manifest) {
    const char *packgen = getenv("PACKGEN");
    REQUIRE(packgen, "PACKGEN is not set; run `make test-client`");
    struct command_result result =
        command_run(bench->scratch, (const char *[]){packgen, "build", manifest, "-o", "dist", NULL});
    REQUIRE(result.status == 0, "packgen build ended with status %d:\n%s", result.status, result.output);
    json_decref(bench->report);
    bench->report = read_report(bench);
    const char *zip = json_get_string(bench->report, "zip");
    REQUIRE(zip, "packgen build left no zip or no report");
    bench->pack =
        pack_from_zip(bench->arena, arena_format(bench->arena, "%s/dist/%s", bench->scratch->path, zip));
}

const char *bench_refusal(const struct bench *bench) {
    const char *message = bench->diag.count ? bench->diag.items[bench->diag.count - 1].message : "nothing";
    return arena_keep(bench->arena, message_words(message, NULL));
}

static void load_on_back_end(struct bench *bench, const struct pack *pack, const struct release *release) {
    const struct client *stock = client_open(bench->arena, bench->gpu, release, NULL, &bench->diag);
    const struct client *client = client_open(bench->arena, bench->gpu, release, pack, &bench->diag);
    REQUIRE(stock && client, "%s: %s", release->name, bench_refusal(bench));
    REQUIRE(bench->screen_count < COUNT_OF(bench->screens), "too many releases are loaded");
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        bench->screens[bench->screen_count++] = (struct screen){client, stock, pass};
    }
}

void bench_load(struct bench *bench, const struct pack *pack, const struct release *release) {
    struct release *copy = arena_alloc(bench->arena, 1, sizeof *copy);
    *copy = *release;
    load_on_back_end(bench, pack, copy);
    if (release->format >= FORMAT_ONE_TEXT_SHADER) {
        load_on_back_end(bench, pack, release_on_vulkan(bench->arena, release));
    }
}

void bench_compile_variants(struct bench *bench) {
    for (size_t i = 0; i < bench->screen_count; i++) {
        const struct client *client = bench->screens[i].client;
        REQUIRE(!client->release->on_vulkan || bench->screens[i].pass != PASS_GUI ||
                    shaderc_accepts(bench->gpu->shaderc, client->assets, client->release, &bench->diag),
                "%s: %s", client->release->name, bench_refusal(bench));
    }
}

void bench_load_everywhere(struct bench *bench, const struct pack *pack) {
    bench->screen_count = 0;
    for (size_t i = 0; i < RELEASE_COUNT; i++) {
        bench_load(bench, pack, &releases[i]);
    }
}

void bench_start(struct bench *bench) {
    bench_build(bench, "");
    bench_load_everywhere(bench, bench->pack);
}

void bench_use_atlas(struct bench *bench, int side) {
    atlas_free(bench->atlas);
    bench->atlas = atlas_new(bench->gpu, side, random_next(&bench->random));
}

const json_t *bench_entry(const struct bench *bench, const char *name) {
    const json_t *entries = json_object_get(bench->report, "animations");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (text_equal(json_get_string(json_array_get(entries, i), "name"), name)) {
            return json_array_get(entries, i);
        }
    }
    FAIL("the report lacks %s", name);
}

const struct run *bench_text(const struct bench *bench, const char *name, union pixel color) {
    const json_t *entry = bench_entry(bench, name);
    struct run *run = arena_alloc(bench->arena, 1, sizeof *run);
    *run = (struct run){
        .font = json_get_string(entry, "font"), .text = json_get_string(entry, "text"), .color = color};
    return run;
}
