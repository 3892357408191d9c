/* The tiles of `pages: auto` stand side by side as one picture, and play in step. */
#include "base/util/json.h"
#include "base/util/numbers.h"
#include "client/expect.h"
#include "client/model/craftengine.h"
#include "client/suites.h"

#define FADED ((union pixel){{255, 255, 255, 128}})

enum { HOLD = 0xF80000, LOOP_FROM = 0xF90000, PLAY_ONCE = 0xFA0000, STRIP_WIDTH = 100 };

/* Fog is reckoned at a glyph's corners, so it depends a little on where a picture is cut. */
enum { FOG_TOLERANCE = 3 };

static int number_in(const struct bench *bench, const char *name, const char *field) {
    return json_int_or(json_object_get(bench_entry(bench, name), field), -1);
}

/* The frame as ordinary glyphs, cut at other places than the tiles and put where each belongs. */
static void lay_out_strips(struct bench *bench, const struct image *frame, struct line *line) {
    struct glyph first = *line->marks[0].glyph;
    union pixel white = {{255, 255, 255, line->marks[0].color.a}};
    float unit = (float)first.height / (float)frame->height;
    line->count = 0;
    for (int x = 0; x < frame->width; x += STRIP_WIDTH) {
        struct glyph *strip = arena_alloc(bench->arena, 1, sizeof *strip);
        *strip = first;
        strip->picture =
            image_view(frame, (struct rect){x, 0, min_int(STRIP_WIDTH, frame->width - x), frame->height});
        strip->width = (float)strip->picture.width * unit;
        line->marks[line->count++] = (struct mark){strip, (float)x * unit, white};
    }
}

/* `zoom` is in pixels to a texel. */
static void expect_zoomed(struct bench *bench, const struct run *text, double ticks,
                          const struct image *frame, float zoom) {
    int width = (int)(zoom * (float)frame->width) + 1, height = (int)(zoom * (float)frame->height) + 1;
    struct image seen = screen_image_new(width, height), wanted = screen_image_new(width, height);
    assert_true(bench->screen_count > 0);
    for (const struct screen *screen = bench->screens; screen < bench->screens + bench->screen_count;
         screen++) {
        struct line line;
        client_lay_out(screen->client, text, &line);
        struct scene scene = framing(bench, screen, &line, ticks, 1, frame->height);
        scene.scale_x = scene.scale_y *= zoom;
        scene.top = scene.left - (float)glyph_top(line.marks[0].glyph) * scene.scale_y;
        client_draw(screen->client, bench->atlas, &line, &scene, &seen);
        lay_out_strips(bench, frame, &line);
        client_draw(screen->stock, bench->stock_atlas, &line, &scene, &wanted);
        int at = first_difference(&seen, &wanted, FOG_TOLERANCE);
        REQUIRE(at < 0, "%s, %s text, tick %.3f: pixel (%d, %d) is wrong", screen->client->release->name,
                pass_name(screen->pass), ticks, at % seen.width, at / seen.width);
    }
    image_free(&seen);
    image_free(&wanted);
}

static void expect_whole(struct bench *bench, const struct run *text, double ticks,
                         const struct image *frame) {
    expect_zoomed(bench, text, ticks, frame, 1);
}

static void keep_last_release(struct bench *bench) {
    bench->screen_count = 0;
    bench_load(bench, bench->pack, &releases[RELEASE_COUNT - 1]);
}

/* Loops in 60 ticks with uneven delays. Its left part never changes, and its right part only twice. */
static const struct clip *add_banner(struct bench *bench) {
    struct clip *clip = clip_new(bench->arena, &bench->random, 480, 40, 40);
    for (int i = 0; i < clip->count; i++) {
        struct image left = image_view(&clip->frames[0], (struct rect){0, 0, 200, 40});
        struct image right = image_view(&clip->frames[i / 20 * 20], (struct rect){360, 0, 120, 40});
        if (i % 20) {
            image_paste(&clip->frames[i], 360, 0, &right);
        }
        if (i) {
            image_paste(&clip->frames[i], 0, 0, &left);
        }
        clip->delays[i] = i % 2 ? 100 : 50;
    }
    bench_add(bench, "a", clip, "pages: auto, height: 10");
    return clip;
}

static void tiles_play_in_step_on_every_release(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = add_banner(bench);
    bench_start(bench);
    assert_true(number_in(bench, "a", "tiles") >= 3);
    const struct run *text = bench_text(bench, "a", FADED);
    expect_whole(bench, text, clip_middle_of(clip, 211, 27), &clip->frames[27]);
    keep_last_release(bench);
    for (int i = 0; i < clip->count; i++) {
        int first_tick = 60 * 7 * i + i / 2 * 3 + i % 2;
        expect_whole(bench, text, first_tick, &clip->frames[i]);
        expect_whole(bench, text, first_tick + clip->delays[i] / 50.0 - 0.05, &clip->frames[i]);
    }
    struct line line;
    client_lay_out(bench->screens[0].client, text, &line);
    assert_int_equal((int)line.advance, 120 + 1);
}

static void tiles_hold_a_banner_of_60_large_frames(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = bench_add_noise(bench, "a", 400, 120, 60, "pages: auto, height: 60");
    bench_build(bench, "");
    keep_last_release(bench);
    bench->screen_count = 1;
    for (int i = 0; i < clip->count; i++) {
        expect_whole(bench, bench_text(bench, "a", FADED), clip_middle_of(clip, i, i), &clip->frames[i]);
    }
}

/* In faded text of one colour, a gap would show the backdrop, and an overlap would be denser. */
static void tiles_have_no_seam_at_any_scale(void **state) {
    static const float zooms[] = {0.25F, 0.5F, 0.75F, 1, 0.37F, 1.13F};
    struct bench *bench = *state;
    struct clip *clip = clip_new_plain(bench->arena, 440, 44, 9);
    for (int i = 0; i < clip->count; i++) {
        union pixel *pixels = clip->frames[i].pixels;
        pixels[0] = pixels[440 * 44 - 1] = pixels[1];
    }
    bench_add(bench, "a", clip, "pages: auto");
    bench_build(bench, "");
    keep_last_release(bench);
    assert_true(number_in(bench, "a", "tiles") >= 3);
    for (int i = 0; i < (int)COUNT_OF(zooms); i++) {
        expect_zoomed(bench, bench_text(bench, "a", FADED), clip_middle_of(clip, 0, i), &clip->frames[i],
                      zooms[i]);
    }
}

static void tiles_obey_control_colours_together(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = add_banner(bench);
    bench_build(bench, "");
    keep_last_release(bench);
    for (int step = 0; step < clip->count; step += 13) {
        const struct image *frame = &clip->frames[step];
        double later = 777 + clip_middle_of(clip, 0, step);
        expect_whole(bench, bench_text(bench, "a", rgb(HOLD + step)), 5000, frame);
        expect_whole(bench, bench_text(bench, "a", rgb(LOOP_FROM + 777)), later + 120, frame);
        expect_whole(bench, bench_text(bench, "a", rgb(PLAY_ONCE + 777)), later, frame);
        expect_whole(bench, bench_text(bench, "a", rgb(PLAY_ONCE + 777)), later + 120, &clip->frames[39]);
    }
    struct image nothing = image_new(clip->width, clip->height);
    arena_keep(bench->arena, nothing.pixels);
    expect_whole(bench, bench_text(bench, "a", shadow_of(rgb(HOLD + 3))), 0, &nothing);
}

static void tiles_show_the_first_frame_on_an_unknown_release(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = add_banner(bench);
    bench_build(bench, "");
    bench_load(bench, bench->pack, &later_release);
    expect_whole(bench, bench_text(bench, "a", FADED), clip_middle_of(clip, 0, 30), &clip->frames[0]);
}

static void tiles_play_through_craftengine(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = add_banner(bench);
    bench_build(bench, "");
    struct craftengine plugin =
        craftengine_open(bench->arena, scratch_path(bench->scratch, "dist/craftengine/emoji"));
    bench_load(bench, plugin.pack, &releases[RELEASE_COUNT - 1]);
    for (int i = 0; i < clip->count; i += 13) {
        expect_whole(bench, craftengine_emoji(&plugin, ":a:"), clip_middle_of(clip, 2, i), &clip->frames[i]);
    }
    craftengine_close(&plugin);
}

static void tiles_of_height_source_have_a_texel_to_a_unit(void **state) {
    struct bench *bench = *state;
    const struct clip *tag = bench_add_noise(bench, "tag", 37, 7, 5, "height: source");
    const struct clip *line = bench_add_noise(bench, "line", 301, 9, 5, "height: source, pages: auto");
    bench_build(bench, "");
    keep_last_release(bench);
    bench->screen_count = 1; /* the GUI's, as fog bends far over so wide a picture */
    assert_int_equal(number_in(bench, "line", "height"), 9);
    expect_zoomed(bench, bench_text(bench, "tag", WHITE), clip_middle_of(tag, 0, 3), &tag->frames[3], 3);
    expect_zoomed(bench, bench_text(bench, "line", WHITE), clip_middle_of(line, 0, 3), &line->frames[3], 1);
}

int tile_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(tiles_play_in_step_on_every_release, gpu),
        BENCH_TEST(tiles_hold_a_banner_of_60_large_frames, gpu),
        BENCH_TEST(tiles_have_no_seam_at_any_scale, gpu),
        BENCH_TEST(tiles_obey_control_colours_together, gpu),
        BENCH_TEST(tiles_show_the_first_frame_on_an_unknown_release, gpu),
        BENCH_TEST(tiles_play_through_craftengine, gpu),
        BENCH_TEST(tiles_of_height_source_have_a_texel_to_a_unit, gpu),
    };
    return cmocka_run_group_tests_name("tiles", tests, NULL, NULL);
}
