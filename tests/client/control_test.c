/* The colours with which a plugin holds, restarts or plays once a timeline. */
#include "client/expect.h"
#include "client/suites.h"

enum { HOLD = 0xF80000, LOOP_FROM = 0xF90000, PLAY_ONCE = 0xFA0000, STEPS = 6 };

/* Loops in 20 ticks, with a frame that repeats its neighbour and one that repeats the first. It takes 4
 * pages. */
static const struct clip *start(struct bench *bench) {
    static const int delays[STEPS] = {100, 50, 300, 150, 250, 150};
    struct clip *clip = clip_new(bench->arena, &bench->random, 130, 70, STEPS);
    for (int i = 0; i < STEPS; i++) {
        clip->delays[i] = delays[i];
    }
    clip->frames[2] = clip->frames[1];
    clip->frames[4] = clip->frames[0];
    bench_add(bench, "a", clip, "size: 70, pages: 4");
    bench_start(bench);
    return clip;
}

static const struct run *text_in(const struct bench *bench, uint32_t color) {
    return bench_text(bench, "a", rgb(color));
}

static void control_holds_a_source_frame(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = start(bench);
    for (int step = 0; step < STEPS; step++) {
        expect_frame(bench, text_in(bench, HOLD + step), 4001.5 * step + 10, &clip->frames[step]);
    }
    expect_frame(bench, bench_text(bench, "a", (union pixel){{0xF8, 0, 3, 100}}), 0, &clip->frames[3]);
}

static void control_loops_from_a_tick(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = start(bench);
    const struct run *text = text_in(bench, LOOP_FROM + 12347);
    expect_frame(bench, text, 12346.9, &clip->frames[STEPS - 1]);
    expect_frame(bench, text, 12347, &clip->frames[0]);
    for (int i = 0; i < STEPS; i++) {
        expect_frame(bench, text, 12347 + clip_middle_of(clip, 7 * i, i), &clip->frames[i]);
    }
    expect_frame(bench, text_in(bench, LOOP_FROM + 23999), clip_middle_of(clip, 0, 3) - 1, &clip->frames[3]);
}

static void control_plays_once_and_stays_on_the_last_frame(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = start(bench);
    const struct run *text = text_in(bench, PLAY_ONCE + 503);
    expect_frame(bench, text, 503, &clip->frames[0]);
    for (int i = 1; i < STEPS; i += 2) {
        expect_frame(bench, text, 503 + clip_middle_of(clip, 0, i), &clip->frames[i]);
    }
    expect_frame(bench, text, 503 + clip_middle_of(clip, 1, 0), &clip->frames[STEPS - 1]);
    expect_frame(bench, text, TICKS_PER_WRAP, &clip->frames[STEPS - 1]);
    expect_frame(bench, text, 502, &clip->frames[STEPS - 1]);
    expect_frame(bench, text_in(bench, PLAY_ONCE + 23995), clip_middle_of(clip, 0, 3) - 5, &clip->frames[3]);
}

static void control_shadows_are_hidden(void **state) {
    static const uint32_t colors[] = {HOLD, HOLD + STEPS - 1, LOOP_FROM + 255, PLAY_ONCE + 23999};
    struct bench *bench = *state;
    start(bench);
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        expect_nothing(bench, bench_text(bench, "a", shadow_of(rgb(colors[i]))), 5.0 * (double)i);
    }
}

static void control_values_out_of_range_are_ordinary_colours(void **state) {
    static const uint32_t colors[] = {HOLD + STEPS, HOLD + 0xFFFF, LOOP_FROM + 24000, PLAY_ONCE + 24000,
                                      0xF70001,     0xFB0001,      0x3E1800,          0x3E0040};
    struct bench *bench = *state;
    const struct clip *clip = start(bench);
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        expect_tinted(bench, text_in(bench, colors[i]), clip_middle_of(clip, 9, 3), &clip->frames[3],
                      rgb(colors[i]));
    }
}

static void control_colours_drive_a_grid_too(void **state) {
    struct bench *bench = *state;
    /* A cell lasts 3 ticks. */
    const struct clip *clip = bench_add_noise(bench, "a", 64, 64, 16, "g: 20");
    bench_start(bench);
    expect_frame(bench, text_in(bench, HOLD + 15), 0, &clip->frames[15]);
    expect_frame(bench, text_in(bench, LOOP_FROM + 100), 100 + 3 * 18, &clip->frames[2]);
    expect_frame(bench, text_in(bench, PLAY_ONCE + 100), 100 + 3 * 18, &clip->frames[15]);
}

int control_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(control_holds_a_source_frame, gpu),
        BENCH_TEST(control_loops_from_a_tick, gpu),
        BENCH_TEST(control_plays_once_and_stays_on_the_last_frame, gpu),
        BENCH_TEST(control_colours_drive_a_grid_too, gpu),
        BENCH_TEST(control_shadows_are_hidden, gpu),
        BENCH_TEST(control_values_out_of_range_are_ordinary_colours, gpu),
    };
    return cmocka_run_group_tests_name("control", tests, NULL, NULL);
}
