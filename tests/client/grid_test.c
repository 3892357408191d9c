/* Legacy and grid sheets show the cell that the design's formulas name. */
#include "client/expect.h"
#include "client/other_shader.h"
#include "client/suites.h"

enum { SHEET_SIDE = 256 };

static int grid_rate(int speed, int tier) {
    static const int rates[] = {300, 500, 1000};
    return speed * rates[tier - 1];
}

/* Looks just inside both ends of some steps, from the first to the last before the wrap. */
static void expect_rate(struct bench *bench, const struct run *text, const struct clip *clip, int rate) {
    const int steps[] = {0, 1, clip->count - 1, clip->count + 2, rate / 2 + 1, rate - 1};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        double ticks = (steps[i] + (i % 2 ? 0.8 : 0.2)) * TICKS_PER_WRAP / rate;
        expect_frame(bench, text, ticks, &clip->frames[steps[i] % clip->count]);
    }
}

static void legacy_codes_play_at_their_rates(void **state) {
    static const double frames_a_second[] = {1.5, 1.0, 2.0, 0.8, 1.2};
    static const char *const names[] = {"a", "b", "c", "d", "e"};
    struct bench *bench = *state;
    struct clip *clip = clip_new(bench->arena, &bench->random, 128, 128, 4);
    for (int i = 0; i < 5; i++) {
        bench_add(bench, names[i], clip, arena_format(bench->arena, "g: %d", i + 1));
    }
    bench_start(bench);
    for (int i = 0; i < 5; i++) {
        expect_rate(bench, bench_text(bench, names[i], rgb(0xFD0100 + 0x100 * i)), clip,
                    (int)(frames_a_second[i] * 1200 + 0.5));
    }
}

static void grid_tiers_and_sizes_play_at_their_rates(void **state) {
    static const struct {
        const char *name;
        int g, speed, tier, size;
    } cases[] = {{"a", 6, 1, 1, 64},   {"b", 50, 13, 2, 64}, {"c", 20, 8, 3, 64}, {"d", 20, 255, 3, 37},
                 {"e", 21, 5, 1, 100}, {"f", 22, 9, 2, 85},  {"g", 23, 20, 3, 17}};
    struct bench *bench = *state;
    const struct clip *clips[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int size = cases[i].size;
        clips[i] =
            bench_add_noise(bench, cases[i].name, size, size, (SHEET_SIDE / size) * (SHEET_SIDE / size),
                            arena_format(bench->arena, "g: %d, speed: %d, tier: %d, size: %d", cases[i].g,
                                         cases[i].speed, cases[i].tier, size));
    }
    bench_start(bench);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_rate(bench, bench_text(bench, cases[i].name, rgb(0xFD0000 + 0x100 * cases[i].g)), clips[i],
                    grid_rate(cases[i].speed, cases[i].tier));
    }
}

static void grid_repeats_a_short_source_in_every_cell(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = bench_add_noise(bench, "a", 64, 64, 8, "g: 20");
    bench_start(bench);
    for (int tick = 0; tick < 3 * 16; tick += 3) {
        expect_frame(bench, bench_text(bench, "a", rgb(0xFD1400)), tick, &clip->frames[tick / 3 % 8]);
    }
    expect_frame(bench, bench_text(bench, "a", rgb(0xFD1400)), TICKS_PER_WRAP, &clip->frames[0]);
}

static const struct glyph *classic_sheet(struct bench *bench, const struct clip *clip, int speed, int tier) {
    struct image sheet = image_new(SHEET_SIDE, SHEET_SIDE);
    arena_keep(bench->arena, sheet.pixels);
    int columns = SHEET_SIDE / clip->width;
    for (int i = 0; i < clip->count; i++) {
        image_paste(&sheet, i % columns * clip->width, i / columns * clip->height, &clip->frames[i]);
    }
    sheet.pixels[0] = (union pixel){{speed, clip->width, clip->height, tier}};
    struct glyph *glyph = arena_alloc(bench->arena, 1, sizeof *glyph);
    *glyph = glyph_of_picture(&sheet, 48, 42);
    return glyph;
}

static void classic_sheets_play_in_a_marker_colour_only(void **state) {
    struct bench *bench = *state;
    bench_add_noise(bench, "a", 8, 8, 2, "");
    bench_start(bench);
    const struct clip *square = clip_new(bench->arena, &bench->random, 64, 64, 16);
    const struct glyph *sheet = classic_sheet(bench, square, 8, 3);
    expect_rate(bench, &(struct run){.glyph = sheet, .color = rgb(0xFD1400)}, square, grid_rate(8, 3));
    expect_tinted(bench, &(struct run){.glyph = sheet, .color = shadow_of(rgb(0xFD1400))}, 7,
                  &square->frames[2], shadow_of(WHITE));
    expect_unchanged(bench, sheet, WHITE);

    const struct clip *oblong = clip_new(bench->arena, &bench->random, 80, 50, 3 * 5);
    bench_use_atlas(bench, 1024);
    expect_rate(bench, &(struct run){.glyph = classic_sheet(bench, oblong, 3, 1), .color = rgb(0xFD0600)},
                oblong, grid_rate(3, 1));
}

static void grid_sheets_play_under_a_classic_shader(void **state) {
    struct bench *bench = *state;
    const struct clip *wizard = bench_add_noise(bench, "wizard", 64, 64, 16, "g: 20");
    const struct clip *odd = bench_add_noise(bench, "odd", 50, 50, 25, "g: 7, speed: 11, tier: 2, size: 50");
    bench_build(bench, "shaders: include");
    const struct release *release = release_named("1.20.1");
    struct pack *pack = other_shader_pack(bench, release);
    pack_add_file(pack, SHADERS "core/rendertype_text.vsh", "tests/client/classic/rendertype_text.vsh");
    bench_load(bench, pack, release);
    /* The classic recipe leaves see-through text alone. */
    bench->screen_count = PASS_SEE_THROUGH;
    expect_rate(bench, bench_text(bench, "wizard", rgb(0xFD1400)), wizard, grid_rate(8, 3));
    expect_rate(bench, bench_text(bench, "odd", rgb(0xFD0700)), odd, grid_rate(11, 2));
}

int grid_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(legacy_codes_play_at_their_rates, gpu),
        BENCH_TEST(grid_tiers_and_sizes_play_at_their_rates, gpu),
        BENCH_TEST(grid_repeats_a_short_source_in_every_cell, gpu),
        BENCH_TEST(classic_sheets_play_in_a_marker_colour_only, gpu),
        BENCH_TEST(grid_sheets_play_under_a_classic_shader, gpu),
    };
    return cmocka_run_group_tests_name("grid", tests, NULL, NULL);
}
