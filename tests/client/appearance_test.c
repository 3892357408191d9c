/* What holds in every mode: an animation looks like a still glyph, and other text is left alone. */
#include "client/expect.h"
#include "client/sampler.h"
#include "client/suites.h"

static const struct sample *start(struct bench *bench) {
    const struct sample *samples = sampler_add(bench, false);
    bench_start(bench);
    return samples;
}

static void sheets_fade_with_the_text(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = start(bench);
    for (const struct sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        union pixel color = sample->color;
        color.a = 90;
        expect_frame(bench, bench_text(bench, sample->name, color), sample->ticks, sample->frame);
        color.a = 20;
        expect_nothing(bench, bench_text(bench, sample->name, color), sample->ticks);
    }
}

static void sheets_take_light_and_fog(void **state) {
    static const struct surroundings places[] = {{0, 0, 1, false, {1, 1, 1, 1}},
                                                 {15, 3, 250, false, {0.5F, 1, 1, 0.6F}},
                                                 {9, 0, 200, true, {1, 1, 1, 1}},
                                                 {2, 15, 900, true, {1, 1, 1, 1}}};
    struct bench *bench = *state;
    const struct sample *samples = start(bench);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        bench->surroundings = places[i];
        for (const struct sample *sample = samples; sample < samples + SAMPLE_PAGES; sample++) {
            expect_frame(bench, bench_text(bench, sample->name, sample->color), sample->ticks, sample->frame);
        }
    }
}

static void sheets_are_tinted_by_all_but_marker_colours(void **state) {
    /* The last two are the outlines of glowing signs. */
    static const uint32_t tints[] = {0xFFFFFF, 0x55FF55, 0xFD3300, 0xFD1401, 0xF0EBCC, 0x660000};
    struct bench *bench = *state;
    const struct sample *samples = start(bench);
    for (const struct sample *sample = samples; sample < samples + SAMPLE_PAGES; sample++) {
        for (size_t i = 0; i < COUNT_OF(tints); i++) {
            expect_tinted(bench, bench_text(bench, sample->name, rgb(tints[i])), sample->ticks, sample->frame,
                          rgb(tints[i]));
        }
        expect_frame(bench, bench_text(bench, sample->name, rgb(0xFD3200)), sample->ticks, sample->frame);
    }
}

static void sheets_cast_the_shadow_of_the_current_frame(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = start(bench);
    for (const struct sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        expect_tinted(bench, bench_text(bench, sample->name, shadow_of(sample->color)), sample->ticks,
                      sample->frame, shadow_of(WHITE));
    }
}

static void sheets_advance_by_their_width_whatever_they_hold(void **state) {
    static const struct {
        const char *name, *keys;
        int width, height;
        double units;
    } cases[] = {{"legacy", "g: 1", 32, 32, 48},
                 {"grid", "g: 9, size: 100, height: 20", 32, 32, 20},
                 {"timeline", "", 40, 20, 22},
                 {"pages", "size: 150, pages: 4, height: 30", 200, 150, 40}};
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct clip *clip = clip_new(bench->arena, &bench->random, cases[i].width, cases[i].height, 3);
        for (int frame = 0; frame < clip->count; frame++) {
            int kept = 2 * frame;
            image_clear(&clip->frames[frame], (struct rect){kept, 0, clip->width - kept, clip->height});
        }
        bench_add(bench, cases[i].name, clip, cases[i].keys);
    }
    bench_start(bench);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_nothing(bench, bench_text(bench, cases[i].name, WHITE), 0);
    }
    bench_load(bench, bench->pack, &later_release);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_width(bench, bench_text(bench, cases[i].name, WHITE), cases[i].units);
    }
}

static void sheets_play_anywhere_in_any_atlas(void **state) {
    static const int sides[] = {256, 512, 1024, 4096};
    struct bench *bench = *state;
    const struct sample *samples = start(bench);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        bench_use_atlas(bench, sides[i]);
        expect_sampler_plays(bench, samples);
    }
}

/* Frames are of one colour each, so any third colour on the screen comes from a neighbour. */
static void expect_no_bleeding(struct bench *bench, const struct screen *screen, const struct sample *sample,
                               float offset) {
    enum { SIDE = 150 };
    struct line line;
    client_lay_out(screen->client, bench_text(bench, sample->name, sample->color), &line);
    struct scene scene = framing(bench, screen, &line, sample->ticks, SIDE, SIDE);
    scene.left += offset;
    scene.top += offset;
    struct image seen = screen_image_new(SIDE, SIDE);
    client_draw(screen->client, bench->atlas, &line, &scene, &seen);
    union pixel middle = image_row(&seen, SIDE / 2)[SIDE / 2];
    assert_int_not_equal(middle.word, BACKDROP.word);
    for (int i = 0; i < seen.width * seen.height; i++) {
        REQUIRE(seen.pixels[i].word == middle.word || seen.pixels[i].word == BACKDROP.word,
                "%s, %s text: a neighbour bleeds into %s at pixel (%d, %d)", screen->client->release->name,
                pass_name(screen->pass), sample->name, i % seen.width, i / seen.width);
    }
    image_free(&seen);
}

static void neighbouring_frames_never_bleed_in(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, true);
    bench_start(bench);
    bench_use_atlas(bench, 2048);
    bench->surroundings = (struct surroundings){15, 15, 0, false, {1, 1, 1, 1}};
    for (size_t i = 0; i < bench->screen_count; i++) {
        /* Fog shades a glyph unevenly, and the world's vertex stage is the GUI's as far as UVs go. */
        for (int sample = 0; bench->screens[i].pass != PASS_WORLD && sample < SAMPLE_COUNT; sample++) {
            /* These put pixel centres on the glyph's very edges. */
            expect_no_bleeding(bench, &bench->screens[i], &samples[sample], 0.5F);
            expect_no_bleeding(bench, &bench->screens[i], &samples[sample], 0.501F);
        }
    }
}

static struct glyph noise_glyph(struct bench *bench, int width, int height) {
    struct image picture = image_new(width, height);
    arena_keep(bench->arena, picture.pixels);
    noise_fill(&bench->random, &picture);
    return glyph_of_picture(&picture, 8, 7);
}

static void other_text_is_drawn_as_without_the_pack(void **state) {
    static const uint32_t colors[] = {0xFFFFFF, 0xFD0100, 0xFD1400, 0x3F0500,
                                      0xF80000, 0xF90010, 0xFA0010, 0x3E0000};
    struct bench *bench = *state;
    const struct sample *samples = start(bench);
    struct glyph glyphs[] = {noise_glyph(bench, 5, 7), noise_glyph(bench, 1, 1), noise_glyph(bench, 16, 16),
                             noise_glyph(bench, 128, 128), noise_glyph(bench, 256, 256)};
    glyphs[3].is_map = true;
    for (size_t color = 0; color < COUNT_OF(colors); color++) {
        for (size_t i = 0; i < COUNT_OF(glyphs); i++) {
            expect_unchanged(bench, &glyphs[i], rgb(colors[color]));
        }
    }
    bench_use_atlas(bench, 1024);
    expect_sampler_plays(bench, samples);
    for (size_t color = 0; color < COUNT_OF(colors); color++) {
        for (size_t i = 0; i < 3; i++) {
            expect_unchanged(bench, &glyphs[i], rgb(colors[color]));
        }
    }
}

int appearance_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(sheets_fade_with_the_text, gpu),
        BENCH_TEST(sheets_take_light_and_fog, gpu),
        BENCH_TEST(sheets_are_tinted_by_all_but_marker_colours, gpu),
        BENCH_TEST(sheets_cast_the_shadow_of_the_current_frame, gpu),
        BENCH_TEST(sheets_advance_by_their_width_whatever_they_hold, gpu),
        BENCH_TEST(sheets_play_anywhere_in_any_atlas, gpu),
        BENCH_TEST(neighbouring_frames_never_bleed_in, gpu),
        BENCH_TEST(other_text_is_drawn_as_without_the_pack, gpu),
    };
    return cmocka_run_group_tests_name("appearance", tests, NULL, NULL);
}
