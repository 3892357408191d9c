/* Sheets play when they reach the client by way of CraftEngine, or of another pack's shader. */
#include "client/expect.h"
#include "client/model/craftengine.h"
#include "client/other_shader.h"
#include "client/sampler.h"
#include "client/suites.h"

#include <string.h>

static void craftengine_folder_plays(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, false);
    bench_build(bench, "namespace: party");
    struct craftengine plugin =
        craftengine_open(bench->arena, scratch_path(bench->scratch, "dist/craftengine/emoji"));
    const struct run *emoji[SAMPLE_COUNT];
    bench_load_everywhere(bench, plugin.pack);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        emoji[i] = craftengine_emoji(&plugin, arena_format(bench->arena, ":%s:", samples[i].name));
        expect_width(bench, emoji[i], samples[i].width);
        expect_frame(bench, emoji[i], samples[i].ticks, samples[i].frame);
    }
    expect_loop(bench, emoji[SAMPLE_PAGES], samples[SAMPLE_PAGES].clip, 1, 3);

    bench->screen_count = 0;
    bench_load(bench, plugin.pack, &later_release);
    expect_sample_still(bench, emoji[SAMPLE_PAGES], &samples[SAMPLE_PAGES]);
    craftengine_close(&plugin);
}

static void include_mode_ships_no_other_shader_file(void **state) {
    struct bench *bench = *state;
    bench_add_noise(bench, "a", 8, 8, 3, "");
    bench_build(bench, "shaders: include");
    assert_non_null(pack_find(bench->pack, SHADERS "include/packgen.glsl"));
    for (const struct pack_file *file = bench->pack->files; file; file = file->next) {
        if (strstr(file->path, "/shaders/")) {
            assert_string_equal(file->path, SHADERS "include/packgen.glsl");
        }
    }
}

static void documented_lines_make_another_shader_play(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, false);
    bench_build(bench, "shaders: include");
    for (const struct release *release = releases; release < releases + RELEASE_COUNT; release++) {
        bench_load(bench, other_shader_pack(bench, release), release);
    }
    bench_compile_variants(bench);
    expect_sampler_plays(bench, samples);
    struct glyph letter = glyph_of_picture(samples[SAMPLE_TIMELINE].frame, 8, 7);
    expect_unchanged(bench, &letter, samples[SAMPLE_GRID].color);
}

int host_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(craftengine_folder_plays, gpu),
        BENCH_TEST(include_mode_ships_no_other_shader_file, gpu),
        BENCH_TEST(documented_lines_make_another_shader_play, gpu),
    };
    return cmocka_run_group_tests_name("hosts", tests, NULL, NULL);
}
