/* Built on another pack's text shader, letters look as that pack draws them, and a sheet as it draws a still.
 */
#include "base/util/text.h"
#include "client/expect.h"
#include "client/made_up_host.h"
#include "client/model/craftengine.h"
#include "client/model/glsl.h"
#include "client/sampler.h"
#include "client/suites.h"
#include "support/command.h"

#include <string.h>

#define SAVED "tests/released/4945ab2/"
#define META "{\"pack\": {\"pack_format\": 15, \"description\": \"\"}}"

static bool draw_alike(struct bench *bench, const struct client *a, const struct client *b,
                       const struct glyph *letter) {
    struct line line;
    client_lay_out(a, &(struct run){.glyph = letter, .color = rgb(0xFFC080)}, &line);
    struct scene scene = framing(bench, &(struct screen){.pass = PASS_GUI}, &line, 1234.5, 16, 16);
    struct image images[2] = {screen_image_new(16, 16), screen_image_new(16, 16)};
    client_draw(a, bench->stock_atlas, &line, &scene, &images[0]);
    client_draw(b, bench->stock_atlas, &line, &scene, &images[1]);
    bool alike = first_difference(&images[0], &images[1], 1) < 0;
    image_free(&images[0]);
    image_free(&images[1]);
    return alike;
}

/* Each shader takes a second to compile. Where a release has both back ends, OpenGL draws only world text. */
static void thin_screens(struct bench *bench) {
    size_t kept = 0;
    for (size_t i = 0; i < bench->screen_count; i++) {
        const struct release *release = bench->screens[i].client->release;
        if (release->format < FORMAT_ONE_TEXT_SHADER || release->on_vulkan ||
            bench->screens[i].pass == PASS_WORLD)
            bench->screens[kept++] = bench->screens[i];
    }
    bench->screen_count = kept;
}

/* Makes the host alone what each screen is compared with. */
static void load_beside_host(struct bench *bench, const struct pack *pack, const char *name,
                             const struct glyph *letter) {
    bench_load_everywhere(bench, pack);
    for (struct screen *screens = bench->screens; screens < bench->screens + bench->screen_count;
         screens += PASS_COUNT) {
        const struct release *release = screens->client->release;
        struct pack *host = made_up_host(bench, name, release);
        pack_put_text(host, "pack.mcmeta", META);
        const struct client *alone = client_open(bench->arena, bench->gpu, release, host, &bench->diag);
        REQUIRE(alone, "%s alone, on %s: %s", name, release->name, bench_refusal(bench));
        REQUIRE(!draw_alike(bench, alone, screens->stock, letter), "%s has no effect on %s", name,
                release->name);
        for (enum pass pass = 0; pass < PASS_COUNT; pass++)
            screens[pass].stock = alone;
    }
    thin_screens(bench);
}

static void expect_both_work(struct bench *bench, const struct pack *pack, const char *name,
                             const struct sample *samples) {
    struct glyph letter = glyph_of_picture(samples[SAMPLE_TIMELINE].frame, 8, 7);
    load_beside_host(bench, pack, name, &letter);
    expect_unchanged(bench, &letter, WHITE);
    expect_unchanged(bench, &letter, samples[SAMPLE_GRID].color);
    expect_sampler_plays(bench, samples);
}

/* Its still covers the glyph's top left texel, which then has a special alpha. */
static const struct clip *add_solid(struct bench *bench) {
    const struct clip *clip = clip_new_plain(bench->arena, 16, 16, 2);
    for (int i = 0; i < clip->count; i++)
        clip->frames[i].pixels[0] = clip->frames[i].pixels[1];
    bench_add(bench, "solid", clip, "");
    return clip;
}

static void check_host(struct bench *bench, const char *name, bool in_all_variants) {
    const struct sample *samples = sampler_add(bench, false);
    const struct clip *wide = bench_add_noise(bench, "wide", 128, 120, 2, "size: 120, height: 30");
    const struct clip *solid = add_solid(bench);
    pack_save(bench, made_up_host_pack(bench, name), "host");
    bench_build(bench, "base: host");
    expect_both_work(bench, bench->pack, name, samples);
    expect_loop(bench, bench_text(bench, "wide", WHITE), wide, 0, 1);
    expect_loop(bench, bench_text(bench, "solid", WHITE), solid, 0, 1);
    if (in_all_variants)
        bench_compile_variants(bench);
}

#define HOST_TEST(name, in_all_variants)                                                                     \
    static void patch_keeps_##name(void **state) {                                                           \
        check_host(*state, #name, in_all_variants);                                                          \
    }

HOST_TEST(functions, false)
HOST_TEST(layout, true)
HOST_TEST(uniforms, true)
HOST_TEST(map_marker, false)
HOST_TEST(fragment_only, false)
HOST_TEST(reads, true)
HOST_TEST(own_varying, false)

/* Its files lie in the root, so every release finds them, and most cannot load them. */
static void patch_covers_a_host_for_one_release(void **state) {
    static const char *const made_for[] = {"1.20.1", "1.21.4", "1.21.6", "26.2", "26.3"};
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, true);
    for (size_t i = 0; i < COUNT_OF(made_for); i++) {
        const struct release *release = release_named(made_for[i]);
        const char *program = arena_format(bench->arena, "/core/%s", pass_program(PASS_GUI, release));
        struct pack *host = pack_new(bench->arena);
        for (const struct pack_file *file = glsl_stock(bench->arena, release)->files; file; file = file->next)
            if (strstr(file->path, program))
                pack_put(host, file->path, file->bytes);
        pack_put_text(host, "pack.mcmeta", "\xEF\xBB\xBF" META);
        pack_save(bench, host, made_for[i]);
        bench_build(bench, arena_format(bench->arena, "base: '%s'", made_for[i]));
        bench_load_everywhere(bench, bench->pack);
        thin_screens(bench);
        expect_frame(bench, bench_text(bench, "pages", WHITE), samples[SAMPLE_PAGES].ticks,
                     samples[SAMPLE_PAGES].frame);
    }
}

/* The plugin's folder must do without the host's includes, as the admin may turn the host off. */
static void patch_reaches_a_plugins_folder(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, false);
    pack_save(bench, made_up_host_pack(bench, "layout"), "host");
    bench_build(bench, "base: host");
    struct craftengine plugin =
        craftengine_open(bench->arena, scratch_path(bench->scratch, "dist/craftengine/emoji"));
    struct glyph letter = glyph_of_picture(samples[SAMPLE_TIMELINE].frame, 8, 7);
    load_beside_host(bench, plugin.pack, "layout", &letter);
    expect_frame(bench, craftengine_emoji(&plugin, ":pages:"), samples[SAMPLE_PAGES].ticks,
                 samples[SAMPLE_PAGES].frame);
    craftengine_close(&plugin);
}

/* As ItemsAdder merges: its files replace packgen's in the root, and its overlays come last. */
static void patch_fixes_a_plugins_merge(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, false);
    bench_build(bench, "");
    struct pack *host = made_up_host_pack(bench, "functions");
    json_t *meta = pack_json(bench->pack, "pack.mcmeta", &bench->diag),
           *theirs = pack_json(host, "pack.mcmeta", &bench->diag);
    json_array_extend(json_object_get(json_object_get(meta, "overlays"), "entries"),
                      json_object_get(json_object_get(theirs, "overlays"), "entries"));
    pack_put_json(host, "pack.mcmeta", meta);
    json_decref(meta);
    json_decref(theirs);
    pack_save(bench, bench->pack, "merged");
    pack_save(bench, host, "merged");
    struct command_result result =
        command_run(bench->scratch, (const char *[]){getenv("PACKGEN"), "patch", "merged", NULL});
    REQUIRE(result.status == 0 && !strstr(result.output, "warning"), "%s", result.output);
    expect_both_work(bench, pack_from_zip(bench->arena, scratch_path(bench->scratch, "merged_patched.zip")),
                     "functions", samples);
}

/* Its host clamps the UV, takes a faint corner texel for a mark, and has a global named like one of GLSL's
 * functions. It has a fragment stage from 1.21.6, and none before. */
static void patch_updates_what_4945ab2_patched(void **state) {
    static const char *const names[] = {"1.20.1", "1.21.4", "26.1", "26.2", "26.4"};
    struct bench *bench = *state;
    const struct clip *solid = add_solid(bench);
    const struct pack *old = pack_from_zip(bench->arena, SAVED "patched.zip");
    pack_save(bench, old, "host");
    bench_build(bench, "base: host");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        bench_load(bench, bench->pack, release_named(names[i]));
    thin_screens(bench);
    for (struct screen *screen = bench->screens; screen < bench->screens + bench->screen_count; screen++) {
        screen->stock = client_open(bench->arena, bench->gpu, screen->client->release, old, &bench->diag);
        REQUIRE(screen->stock, "%s: %s", screen->client->release->name, bench_refusal(bench));
    }
    expect_loop(bench, bench_text(bench, "solid", WHITE), solid, 0, 1);
}

/* Two projects on one server, or a pack that was patched earlier, may bring that file. */
static void patch_and_own_shaders_show_stills_with_an_older_include(void **state) {
    static const char *const keys[] = {"", "base: host"};
    static const char *const names[] = {"1.20.1", "26.4"};
    struct bench *bench = *state;
    const struct clip *solid = add_solid(bench);
    const char *include =
        pack_text(pack_from_zip(bench->arena, SAVED "patched.zip"), SHADERS "include/packgen.glsl");
    pack_save(bench, made_up_host_pack(bench, "layout"), "host");
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        bench_build(bench, keys[key]);
        pack_put_text(bench->pack, SHADERS "include/packgen.glsl", include);
        bench->screen_count = 0;
        for (size_t i = 0; i < COUNT_OF(names); i++)
            bench_load(bench, bench->pack, release_named(names[i]));
        for (size_t i = 0; i < bench->screen_count; i++)
            bench->screens[i].stock = bench->screens[i].client;
        for (int frame = 0; frame < solid->count; frame++)
            expect_frame(bench, bench_text(bench, "solid", WHITE), clip_middle_of(solid, 0, frame),
                         &solid->frames[0]);
    }
}

int patch_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(patch_keeps_functions, gpu),
        BENCH_TEST(patch_keeps_layout, gpu),
        BENCH_TEST(patch_keeps_uniforms, gpu),
        BENCH_TEST(patch_covers_a_host_for_one_release, gpu),
        BENCH_TEST(patch_keeps_map_marker, gpu),
        BENCH_TEST(patch_keeps_fragment_only, gpu),
        BENCH_TEST(patch_reaches_a_plugins_folder, gpu),
        BENCH_TEST(patch_fixes_a_plugins_merge, gpu),
        BENCH_TEST(patch_keeps_reads, gpu),
        BENCH_TEST(patch_keeps_own_varying, gpu),
        BENCH_TEST(patch_updates_what_4945ab2_patched, gpu),
        BENCH_TEST(patch_and_own_shaders_show_stills_with_an_older_include, gpu),
    };
    return cmocka_run_group_tests_name("patched hosts", tests, NULL, NULL);
}
