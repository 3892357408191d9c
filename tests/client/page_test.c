/* What is particular to a timeline's pages: each way of storing frames, filtering, and the still. */
#include "base/util/json.h"
#include "base/util/text.h"
#include "client/expect.h"
#include "client/model/craftengine.h"
#include "client/suites.h"

#include <math.h>
#include <string.h>

#define FADED ((union pixel){{255, 255, 255, 128}})

enum { HOLD = 0xF80000, LOOP_FROM = 0xF90000, PLAY_ONCE = 0xFA0000 };

static const struct surroundings clear_day = {15, 15, 0, false, {1, 1, 1, 1}};

static size_t page_count(const struct bench *bench, const char *name) {
    return json_array_size(json_object_get(bench_entry(bench, name), "textures"));
}

/* On both back ends. */
static void build_for_last_release(struct bench *bench) {
    bench_build(bench, "");
    bench->surroundings = clear_day;
    bench_load(bench, bench->pack, &releases[RELEASE_COUNT - 1]);
}

/* Loops in 60 ticks with uneven delays. Only its middle changes in every frame, so it takes shared blocks. */
static const struct clip *add_banner(struct bench *bench, int changing_width) {
    struct clip *clip = clip_new(bench->arena, &bench->random, 480, 40, 40);
    struct rect rest = {changing_width, 0, clip->width - changing_width, 40};
    for (int i = 0; i < clip->count; i++) {
        struct image same = image_view(&clip->frames[i / 20 * 20], rest);
        if (i % 20) {
            image_paste(&clip->frames[i], rest.x, 0, &same);
        }
        clip->delays[i] = i % 2 ? 100 : 50;
    }
    bench_add(bench, "a", clip, "height: 10");
    return clip;
}

static void pages_of_shared_blocks_play_on_every_release(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = add_banner(bench, 37);
    bench_start(bench);
    bench->surroundings = clear_day;
    assert_int_equal(page_count(bench, "a"), 1);
    expect_width(bench, bench_text(bench, "a", FADED), 120);
    expect_loop(bench, bench_text(bench, "a", FADED), clip, 211, 27);
}

static void pages_obey_control_colours_together(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = add_banner(bench, 200);
    build_for_last_release(bench);
    assert_true(page_count(bench, "a") > 1);
    for (int step = 0; step < clip->count; step += 13) {
        const struct image *frame = &clip->frames[step];
        double later = 777 + clip_middle_of(clip, 0, step);
        expect_frame(bench, bench_text(bench, "a", rgb(HOLD + step)), 5000, frame);
        expect_frame(bench, bench_text(bench, "a", rgb(LOOP_FROM + 777)), later + 120, frame);
        expect_frame(bench, bench_text(bench, "a", rgb(PLAY_ONCE + 777)), later, frame);
        expect_frame(bench, bench_text(bench, "a", rgb(PLAY_ONCE + 777)), later + 120, &clip->frames[39]);
    }
    expect_nothing(bench, bench_text(bench, "a", shadow_of(rgb(HOLD + 3))), 0);
}

static void pages_play_through_craftengine(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = add_banner(bench, 200);
    bench_build(bench, "");
    bench->surroundings = clear_day;
    struct craftengine plugin =
        craftengine_open(bench->arena, scratch_path(bench->scratch, "dist/craftengine/emoji"));
    bench_load(bench, plugin.pack, &releases[RELEASE_COUNT - 1]);
    expect_loop(bench, craftengine_emoji(&plugin, ":a:"), clip, 2, 13);
    craftengine_close(&plugin);
}

/* Each frame gets colours of its own, which are too many for a palette. */
static struct clip *many_colours(struct bench *bench, int width, int height, int count) {
    struct clip *clip = clip_new(bench->arena, &bench->random, width, height, count);
    for (int i = 0; i < count; i++) {
        for (int at = 0; at < width * height; at++) {
            clip->frames[i].pixels[at].g -= clip->frames[i].pixels[at].a ? i : 0;
        }
    }
    return clip;
}

/* In faded text, a gap between two bands would show the backdrop, and an overlap would be denser. */
static void pages_hold_true_colour_and_bands_of_a_large_frame(void **state) {
    struct bench *bench = *state;
    struct clip *small = many_colours(bench, 21, 20, 4), *large = many_colours(bench, 400, 200, 3);
    struct clip *opaque = many_colours(bench, 21, 20, 4);
    for (int at = 0; at < 4 * 21 * 20; at++) {
        opaque->frames[at % 4].pixels[at / 4].a = 255;
    }
    bench_add(bench, "opaque", opaque, "colors: lossless");
    bench_add(bench, "small", small, "colors: lossless");
    bench_add(bench, "large", large, "colors: lossless, height: 50");
    build_for_last_release(bench);
    assert_int_equal(page_count(bench, "large"), 6);
    expect_loop(bench, bench_text(bench, "opaque", WHITE), opaque, 1, 1);
    expect_loop(bench, bench_text(bench, "small", WHITE), small, 1, 1);
    expect_loop(bench, bench_text(bench, "large", FADED), large, 1, 1);
}

/* A new image of `width` by `height`, in which each pixel is the mean of the area of the frame that it
 * covers. */
static struct image averaged(const struct image *frame, int width, int height) {
    struct image mean = image_new(width, height);
    for (int at = 0; at < width * height; at++) {
        /* A grid that is fine enough for the edges of both images. */
        int left = at % width * frame->width, top = at / width * frame->height;
        double sums[4] = {0};
        for (int y = top; y < top + frame->height; y++) {
            for (int x = left; x < left + frame->width; x++) {
                union pixel ink = image_row(frame, y / height)[x / width];
                sums[0] += ink.r * ink.a;
                sums[1] += ink.g * ink.a;
                sums[2] += ink.b * ink.a;
                sums[3] += ink.a;
            }
        }
        if (sums[3] > 0) {
            mean.pixels[at] =
                (union pixel){{lround(sums[0] / sums[3]), lround(sums[1] / sums[3]),
                               lround(sums[2] / sums[3]), lround(sums[3] / (frame->width * frame->height))}};
        }
    }
    return mean;
}

static void frames_shrink_to_the_mean_of_their_pixels(void **state) {
    /* GUI scales 3, 2 and 1, and a far sign. */
    static const int sides[] = {33, 22, 11, 6};
    struct bench *bench = *state;
    const struct clip *clip = bench_add_noise(bench, "a", 44, 44, 3, "");
    bench_start(bench);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct image mean = averaged(&clip->frames[1], sides[i], sides[i]);
        arena_keep(bench->arena, mean.pixels);
        expect_near(bench, bench_text(bench, "a", WHITE), clip_middle_of(clip, 0, 1), &mean, 9);
    }
}

static void enlarged_pixel_art_stays_sharp(void **state) {
    enum { SIDE = 16, SHOWN = 48 };
    struct bench *bench = *state;
    const struct clip *clip = bench_add_noise(bench, "a", SIDE, SIDE, 3, "");
    build_for_last_release(bench);
    struct image large = averaged(&clip->frames[2], SHOWN, SHOWN);
    arena_keep(bench->arena, large.pixels);
    expect_frame(bench, bench_text(bench, "a", WHITE), clip_middle_of(clip, 0, 2), &large);
}

/* Only its last frame is more than a speck. Its top left pixel shows, as a mark there must not make a hole.
 */
static const struct image *add_flash(struct bench *bench) {
    struct clip *clip = clip_new(bench->arena, &bench->random, 44, 44, 3);
    image_clear(&clip->frames[0], image_bounds(&clip->frames[0]));
    image_clear(&clip->frames[1], (struct rect){0, 0, 44, 40});
    clip->frames[2].pixels[0] = rgb(0x0F4B87);
    bench_add(bench, "a", clip, "");
    return &clip->frames[2];
}

static void the_still_shows_without_our_shaders(void **state) {
    struct bench *bench = *state;
    const struct image *still = add_flash(bench);
    bench_start(bench);
    expect_frame(bench, bench_text(bench, "a", WHITE), 5, still);
    expect_nothing(bench, bench_text(bench, "a", WHITE), 1);
    bench->screen_count = 0;
    bench_load(bench, bench->pack, &later_release);
    expect_frame(bench, bench_text(bench, "a", WHITE), 1, still);
}

static void the_still_shows_through_a_fragment_stage_that_is_not_ours(void **state) {
    struct bench *bench = *state;
    const struct image *still = add_flash(bench);
    bench_build(bench, "");
    struct pack *without = pack_new(bench->arena);
    for (const struct pack_file *file = bench->pack->files; file; file = file->next) {
        if (!text_ends_with(file->path, ".fsh")) {
            pack_put(without, file->path, file->bytes);
        }
    }
    bench_load_everywhere(bench, without);
    expect_frame(bench, bench_text(bench, "a", WHITE), 1, still);
}

static void the_still_shows_once_an_optimiser_has_cleared_the_data(void **state) {
    struct bench *bench = *state;
    const struct image *still = add_flash(bench);
    build_for_last_release(bench);
    struct line line;
    client_lay_out(bench->screens[0].client, bench_text(bench, "a", WHITE), &line);
    struct glyph cleared = *line.marks[0].glyph;
    cleared.picture = image_new(cleared.picture.width, cleared.picture.height);
    arena_keep(bench->arena, cleared.picture.pixels);
    image_paste(&cleared.picture, 0, 0, still);
    cleared.picture.pixels[0] = line.marks[0].glyph->picture.pixels[0];
    expect_unchanged(bench, &cleared, WHITE);
}

static void expect_as_with(struct bench *bench, const struct pack *other, const struct run *text,
                           double ticks) {
    enum { SIDE = 100 };
    struct image seen = screen_image_new(SIDE, SIDE), wanted = screen_image_new(SIDE, SIDE);
    const struct client *reference = client_open(bench->arena, bench->gpu, &releases[0], other, &bench->diag);
    struct line line;
    client_lay_out(reference, text, &line);
    struct scene scene = framing(bench, bench->screens, &line, ticks, SIDE, SIDE);
    client_draw(reference, bench->stock_atlas, &line, &scene, &wanted);
    assert_int_not_equal(image_row(&wanted, SIDE / 2)[SIDE / 2].word, BACKDROP.word);
    for (const struct screen *screen = bench->screens; screen < bench->screens + bench->screen_count;
         screen++) {
        client_lay_out(screen->client, text, &line);
        scene.pass = screen->pass;
        client_draw(screen->client, bench->atlas, &line, &scene, &seen);
        /* Releases light text a little differently. */
        assert_int_equal(first_difference(&seen, &wanted, 16), -1);
    }
    image_free(&seen);
    image_free(&wanted);
}

/* The pack is one that 4945ab2 built, with today's shaders in place of its own. */
static void pages_of_format_1_still_play(void **state) {
    struct bench *bench = *state;
    bench_add_noise(bench, "a", 8, 8, 2, "");
    bench_build(bench, "");
    bench->surroundings = clear_day;
    const struct pack *old = pack_from_zip(bench->arena, "tests/released/4945ab2/chat.zip");
    for (const struct pack_file *file = old->files; file; file = file->next) {
        if (text_starts_with(file->path, "assets/") && strstr(file->path, "/font/")) {
            pack_put(bench->pack, file->path, file->bytes);
        }
    }
    bench_load_everywhere(bench, bench->pack);
    /* Three stacked pages, at a moment on each, and held by a control colour. */
    for (int moment = 0; moment < 4; moment++) {
        struct run text = {.font = "minecraft:default",
                           .text = "\uE802\uE805\uE803\uE805\uE804",
                           .color = moment < 3 ? WHITE : rgb(HOLD + 6)};
        expect_as_with(bench, old, &text, 10 * moment + 1);
    }
}

int page_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(pages_of_shared_blocks_play_on_every_release, gpu),
        BENCH_TEST(pages_obey_control_colours_together, gpu),
        BENCH_TEST(pages_play_through_craftengine, gpu),
        BENCH_TEST(pages_hold_true_colour_and_bands_of_a_large_frame, gpu),
        BENCH_TEST(pages_of_format_1_still_play, gpu),
        BENCH_TEST(frames_shrink_to_the_mean_of_their_pixels, gpu),
        BENCH_TEST(enlarged_pixel_art_stays_sharp, gpu),
        BENCH_TEST(the_still_shows_without_our_shaders, gpu),
        BENCH_TEST(the_still_shows_through_a_fragment_stage_that_is_not_ours, gpu),
        BENCH_TEST(the_still_shows_once_an_optimiser_has_cleared_the_data, gpu),
    };
    return cmocka_run_group_tests_name("pages", tests, NULL, NULL);
}
