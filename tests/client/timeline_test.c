/* A timeline shows each source frame for its own delay, in the source's shape. */
#include "base/util/json.h"
#include "client/expect.h"
#include "client/suites.h"

#include <math.h>
#include <string.h>

static size_t page_count(const struct bench *bench, const char *name) {
    return json_array_size(json_object_get(bench_entry(bench, name), "textures"));
}

static void timeline_keeps_uneven_delays_and_repeated_frames(void **state) {
    static const int delays[] = {20, 730, 50, 50, 1200, 30, 140, 90};
    struct bench *bench = *state;
    struct clip *clip = clip_new(bench->arena, &bench->random, 20, 20, COUNT_OF(delays));
    memcpy(clip->delays, delays, sizeof delays);
    clip->frames[3] = clip->frames[2];
    clip->frames[6] = clip->frames[0];
    bench_add(bench, "a", clip, "");
    bench_start(bench);
    expect_loop(bench, bench_text(bench, "a", WHITE), clip, 0, 1);
    expect_loop(bench, bench_text(bench, "a", WHITE), clip, 1, 1);
    expect_loop(bench, bench_text(bench, "a", WHITE), clip, 313, 1);
}

static void timeline_does_not_jump_at_the_wrap(void **state) {
    struct bench *bench = *state;
    /* 700 ms does not divide 20 minutes. */
    const struct clip *clip = bench_add_noise(bench, "a", 16, 16, 7, "");
    struct clip *slow = clip_new(bench->arena, &bench->random, 16, 16, 5);
    for (int i = 0; i < slow->count; i++) {
        slow->delays[i] = 600000;
    }
    bench_add(bench, "slow", slow, "");
    bench_start(bench);
    const struct run *text = bench_text(bench, "a", WHITE);
    expect_loop(bench, text, clip, clip_loops(clip) - 1, 1);
    expect_frame(bench, text, TICKS_PER_WRAP - 0.05, &clip->frames[6]);
    expect_frame(bench, text, TICKS_PER_WRAP, &clip->frames[0]);
    expect_frame(bench, text, 0, &clip->frames[0]);
    expect_loop(bench, bench_text(bench, "slow", WHITE), slow, 0, 1);
    expect_frame(bench, bench_text(bench, "slow", WHITE), TICKS_PER_WRAP, &slow->frames[0]);
}

static void timeline_changes_frame_on_the_whole_tick(void **state) {
    struct bench *bench = *state;
    struct clip *clip = clip_new(bench->arena, &bench->random, 8, 8, 5);
    for (int i = 0; i < clip->count; i++) {
        clip->delays[i] = 50;
    }
    bench_add(bench, "a", clip, "");
    bench_start(bench);
    const struct run *text = bench_text(bench, "a", WHITE);
    int short_ticks = 0;
    for (int tick = 0; tick < TICKS_PER_WRAP; tick++) {
        /* The hard ones are those that GameTime falls just short of. */
        bool falls_short = floorf(game_time_at(tick) * TICKS_PER_WRAP) < (float)tick;
        if (tick % 2999 == 0 || (falls_short && short_ticks++ % 60 == 0)) {
            expect_frame(bench, text, tick, &clip->frames[tick % clip->count]);
        }
    }
    assert_true(short_ticks > 1000);
}

static void timeline_keeps_wide_and_tall_shapes(void **state) {
    static const struct {
        const char *name;
        int width, height;
    } shapes[] = {{"wide", 90, 18}, {"tall", 12, 40}, {"odd", 37, 23}, {"tiny", 3, 2}};
    struct bench *bench = *state;
    const struct clip *clips[COUNT_OF(shapes)];
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        clips[i] = bench_add_noise(bench, shapes[i].name, shapes[i].width, shapes[i].height, 4, "");
    }
    bench_start(bench);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const struct run *text = bench_text(bench, shapes[i].name, WHITE);
        expect_width(bench, text, 11.0 * shapes[i].width / shapes[i].height);
        expect_loop(bench, text, clips[i], 2, 1);
    }
}

/* In faded text a second visible page would show even if it held the same frame. */
static void timeline_shows_one_page_at_a_time(void **state) {
    struct bench *bench = *state;
    struct clip *clip = clip_new(bench->arena, &bench->random, 100, 80, 60);
    clip->frames[13] = clip->frames[1];
    bench_add(bench, "a", clip, "size: 80, pages: 8, height: 20");
    bench_start(bench);
    assert_in_range(page_count(bench, "a"), 3, 8);
    const struct run *faded = bench_text(bench, "a", (union pixel){{255, 255, 255, 128}});
    expect_width(bench, faded, 25);
    expect_loop(bench, faded, clip, 5, 13);
}

static void timeline_holds_100_frames_of_120_texels(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = bench_add_noise(bench, "a", 120, 120, 100, "size: 120, pages: 64, height: 60");
    bench_start(bench);
    const struct run *text = bench_text(bench, "a", WHITE);
    expect_width(bench, text, 60);
    expect_loop(bench, text, clip, 0, 33);
    /* The first screen alone is enough for the frames between. */
    bench->screen_count = 1;
    expect_loop(bench, text, clip, 119, 1);
}

static void timeline_plays_with_32_colours(void **state) {
    struct bench *bench = *state;
    /* More shades than the palette can keep, each close to its frame's own colour. */
    struct clip *clip = clip_new_plain(bench->arena, 24, 24, 6);
    for (int i = 0; i < clip->count; i++) {
        for (int at = 0; at < 24 * 24; at++) {
            clip->frames[i].pixels[at].r += at % 5;
            clip->frames[i].pixels[at].g += at % 7;
        }
        clip->delays[i] = 40 + 30 * i;
    }
    bench_add(bench, "a", clip, "colors: 32");
    bench_start(bench);
    for (int i = 0; i < clip->count; i++) {
        expect_near(bench, bench_text(bench, "a", WHITE), clip_middle_of(clip, 3, i), &clip->frames[i], 10);
    }
}

static struct clip *random_clip(struct bench *bench) {
    struct random *random = &bench->random;
    int height = random_between(random, 4, 44);
    int width = random_between(random, height / 3 + 2, 2 * height);
    int count = random_between(random, 2, random_one_in(random, 4) ? 300 : 20);
    struct clip *clip = clip_new(bench->arena, random, width, height, count);
    int longest = random_one_in(random, 3) ? 500 : 12;
    for (int i = 0; i < count; i++) {
        clip->delays[i] = 10 * random_between(random, 2, longest);
        if (random_one_in(random, 4)) {
            clip->frames[i] = clip->frames[random_between(random, 0, i)];
        }
    }
    return clip;
}

static void timeline_plays_random_animations(void **state) {
    enum { CLIPS = 24, MOMENTS = 12 };
    struct bench *bench = *state;
    struct random *random = &bench->random;
    const struct clip *clips[CLIPS];
    for (int i = 0; i < CLIPS; i++) {
        clips[i] = random_clip(bench);
        bench_add(bench, arena_format(bench->arena, "clip%d", i), clips[i],
                  arena_format(bench->arena, "size: %d, pages: 64, height: %d", clips[i]->height,
                               random_between(random, 6, 30)));
    }
    bench_build(bench, "");
    for (int i = 0; i < CLIPS; i++) {
        bench->screen_count = 0;
        bench_load(bench, bench->pack, &releases[i % RELEASE_COUNT]);
        bench_use_atlas(bench, STOCK_ATLAS_SIDE << i % 3);
        const char *name = arena_format(bench->arena, "clip%d", i);
        const struct clip *clip = clips[i];
        int height = json_int_or(json_object_get(bench_entry(bench, name), "height"), 0);
        expect_width(bench, bench_text(bench, name, WHITE), (double)height * clip->width / clip->height);
        for (int moment = 0; moment < MOMENTS; moment++) {
            int frame = random_between(random, 0, clip->count - 1);
            double ticks = clip_middle_of(clip, random_between(random, 0, clip_loops(clip) - 1), frame);
            expect_frame(bench, bench_text(bench, name, WHITE), ticks, &clip->frames[frame]);
            expect_frame(bench, bench_text(bench, name, rgb(0xF80000 + frame)), 0, &clip->frames[frame]);
        }
    }
}

int timeline_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(timeline_keeps_uneven_delays_and_repeated_frames, gpu),
        BENCH_TEST(timeline_does_not_jump_at_the_wrap, gpu),
        BENCH_TEST(timeline_changes_frame_on_the_whole_tick, gpu),
        BENCH_TEST(timeline_keeps_wide_and_tall_shapes, gpu),
        BENCH_TEST(timeline_shows_one_page_at_a_time, gpu),
        BENCH_TEST(timeline_holds_100_frames_of_120_texels, gpu),
        BENCH_TEST(timeline_plays_with_32_colours, gpu),
        BENCH_TEST(timeline_plays_random_animations, gpu),
    };
    return cmocka_run_group_tests_name("timeline", tests, NULL, NULL);
}
