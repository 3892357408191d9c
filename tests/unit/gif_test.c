/* GIF composing through reader.h, against a plain model that draws every frame in full. */
#include "picture/codec/reader.h"
#include "support/gif_maker.h"
#include "support/random.h"
#include "support/testing.h"

#include <string.h>

#define MOST_FRAMES 12

static const union pixel black = {{0, 0, 0, 255}};
static const union pixel red_green[] = {{{255, 0, 0, 255}}, {{0, 255, 0, 255}}};

struct animation {
    struct buffer file;
    struct image shown[MOST_FRAMES];
    int count;
};

static struct image copy_of(const struct image *image) {
    struct image copy = image_new(image->width, image->height);
    image_paste(&copy, 0, 0, image);
    return copy;
}

/* Returns what shows, and leaves the canvas as the next frame finds it. */
static struct image model_frame(const struct image *canvas, const struct gif_frame *frame,
                                const union pixel *colors) {
    struct image shown = copy_of(canvas);
    struct rect part = rect_overlap(frame->rect, image_bounds(canvas));
    for (int y = 0; y < part.height; y++) {
        for (int x = 0; x < part.width; x++) {
            uint8_t index = frame->indexes[y * frame->rect.width + x];
            if (!frame->has_transparent || index != frame->transparent)
                image_row(&shown, part.y + y)[part.x + x] = colors[index];
        }
    }
    if (frame->disposal != GIF_RESTORE)
        image_paste(canvas, 0, 0, &shown);
    if (frame->disposal == GIF_CLEAR)
        image_clear(canvas, part);
    return shown;
}

static struct gif_palette random_palette(struct random *random, union pixel *colors) {
    int count = 1 << random_between(random, 1, 8);
    for (int i = 0; i < count; i++) {
        colors[i].word = random_next(random);
        colors[i].a = 255;
    }
    return (struct gif_palette){colors, count};
}

static struct rect random_rect(struct random *random, const struct image *canvas, bool may_overhang) {
    if (random_one_in(random, 3))
        return image_bounds(canvas);
    int room = may_overhang ? 4 : 0;
    int x = random_between(random, 0, canvas->width - 1 + room),
        y = random_between(random, 0, canvas->height - 1 + room);
    return (struct rect){x, y, random_between(random, 1, canvas->width + room - x),
                         random_between(random, 1, canvas->height + room - y)};
}

static void make_random(struct animation *animation, struct random *random) {
    struct image canvas = image_new(random_between(random, 1, 40), random_between(random, 1, 20));
    union pixel global_colors[256], local_colors[256];
    struct gif_palette global = random_palette(random, global_colors);
    *animation = (struct animation){.count = random_between(random, 1, MOST_FRAMES)};
    struct gif_maker *maker = gif_maker_begin(&animation->file, canvas.width, canvas.height, global);
    for (int i = 0; i < animation->count; i++) {
        struct gif_frame frame = {.rect = random_rect(random, &canvas, i > 0)};
        frame.disposal = (enum gif_disposal)random_between(random, GIF_UNSPECIFIED, GIF_RESTORE);
        frame.has_transparent = !random_one_in(random, 3);
        frame.interlaced = random_one_in(random, 3);
        if (random_one_in(random, 3))
            frame.palette = random_palette(random, local_colors);
        struct gif_palette palette = frame.palette.count ? frame.palette : global;
        frame.transparent = (uint8_t)random_between(random, 0, palette.count - 1);
        uint8_t indexes[44 * 24], run = 0;
        for (int at = 0, run_length = random_between(random, 1, 30);
             at < frame.rect.width * frame.rect.height; at++) {
            if (random_one_in(random, run_length))
                run = random_one_in(random, 2) ? frame.transparent
                                               : (uint8_t)random_between(random, 0, palette.count - 1);
            indexes[at] = run;
        }
        frame.indexes = indexes;
        gif_maker_add(maker, &frame);
        animation->shown[i] = model_frame(&canvas, &frame, palette.colors);
    }
    gif_maker_end(maker);
    image_free(&canvas);
}

static void check_frame(const struct frame *frame, const struct image *wanted, const struct image *before,
                        int seed) {
    for (int y = 0; y < wanted->height; y++) {
        for (int x = 0; x < wanted->width; x++) {
            uint32_t word = image_row(wanted, y)[x].word;
            REQUIRE(image_row(&frame->image, y)[x].word == word, "seed %d: wrong pixel at %d,%d", seed, x, y);
            REQUIRE(word == (before ? image_row(before, y)[x].word : 0) ||
                        rect_contains(frame->changed, (struct rect){x, y, 1, 1}),
                    "seed %d: %d,%d changed outside the part reported", seed, x, y);
        }
    }
}

static void check_ink(struct reader *reader, const struct animation *animation, int seed) {
    struct rect wanted = {0}, found = reader->measure_ink(reader, wanted);
    for (int i = 0; i < animation->count; i++)
        wanted = image_ink(&animation->shown[i], image_bounds(&animation->shown[i]), wanted);
    REQUIRE(rect_is_empty(wanted) ? rect_is_empty(found)
                                  : rect_contains(wanted, found) && rect_contains(found, wanted),
            "seed %d: wrong ink", seed);
}

static void frames_match_the_model_in_any_order(void **state) {
    (void)state;
    for (int seed = 0; seed < 1500; seed++) {
        struct random random = {(uint64_t)seed};
        struct animation animation;
        make_random(&animation, &random);
        struct diag diag = {0};
        struct reader *reader = reader_open(buffer_bytes(&animation.file), &diag);
        REQUIRE(reader && reader->outline.frame_count == animation.count, "seed %d: wrong outline", seed);
        const struct image *before = NULL;
        for (int turn = 0; turn < 3 * animation.count; turn++) {
            int index = turn / animation.count == 1 ? turn - animation.count
                                                    : random_between(&random, 0, animation.count - 1);
            struct frame frame;
            assert_true(reader_read(reader, index, &frame));
            check_frame(&frame, &animation.shown[index], before, seed);
            before = &animation.shown[index];
        }
        check_ink(reader, &animation, seed);
        assert_int_equal(diag.count, 0);
        reader_close(reader);
        for (int i = 0; i < animation.count; i++)
            image_free(&animation.shown[i]);
        buffer_free(&animation.file);
    }
}

static void short_delays_mean_100_ms(void **state) {
    (void)state;
    const int centiseconds[] = {0, 1, 2, 65535};
    const uint32_t wanted[] = {100000, 100000, 20000, 655350000};
    struct buffer file = {0};
    struct gif_maker *maker = gif_maker_begin(&file, 1, 1, (struct gif_palette){red_green, 2});
    for (size_t i = 0; i < COUNT_OF(centiseconds); i++)
        gif_maker_add(maker, &(struct gif_frame){.indexes = (uint8_t[]){0}, .centiseconds = centiseconds[i]});
    gif_maker_end(maker);
    struct diag diag = {0};
    struct reader *reader = reader_open(buffer_bytes(&file), &diag);
    REQUIRE(reader, "refused");
    assert_memory_equal(reader->outline.delays_us, wanted, sizeof wanted);
    reader_close(reader);
    buffer_free(&file);
}

/* Written by hand, as giflib's encoder refuses them. Each frame is 2x1, with a 2-bit root. */
#define SCREEN "GIF89a\2\0\1\0\x80\0\0\xFF\0\0\0\xFF\0"
#define IMAGE ",\0\0\0\0\2\0\1\0\0\2"
#define RED_RED IMAGE "\2\x04\x0A\0"
#define GREEN_GREEN IMAGE "\2\x4C\x0A\0"
#define ONLY_RED IMAGE "\2\x44\x01\0"
#define RED_THEN_INDEX_3 IMAGE "\2\xC4\x0A\0"
#define CODE_FROM_NOWHERE IMAGE "\1\x3C\0"
#define LITERAL(text) ((struct bytes){(const uint8_t *)(text), sizeof(text) - 1})

static void expect_last_frame(struct bytes file, union pixel left, union pixel right, size_t warnings) {
    struct diag diag = {0};
    struct reader *reader = reader_open(file, &diag);
    struct frame frame;
    REQUIRE(reader && reader_read(reader, reader->outline.frame_count - 1, &frame), "refused");
    assert_int_equal(frame.image.pixels[0].word, left.word);
    assert_int_equal(frame.image.pixels[1].word, right.word);
    assert_int_equal(diag.count, warnings);
    reader_close(reader);
    diag_free(&diag);
}

static void an_index_past_the_palette_is_black(void **state) {
    (void)state;
    expect_last_frame(LITERAL(SCREEN RED_THEN_INDEX_3 ";"), red_green[0], black, 0);
}

static void a_short_frame_shows_what_it_failed_to_cover(void **state) {
    (void)state;
    expect_last_frame(LITERAL(SCREEN RED_RED GREEN_GREEN ONLY_RED ";"), red_green[0], red_green[1], 1);
}

static void a_control_block_serves_one_frame(void **state) {
    (void)state;
    expect_last_frame(LITERAL(SCREEN "!\xF9\4\1\0\0\1\0" RED_RED GREEN_GREEN ";"), red_green[1], red_green[1],
                      0);
}

static void a_first_frame_with_a_wrong_code_is_refused(void **state) {
    (void)state;
    struct diag diag = {0};
    struct image image;
    assert_false(reader_first_frame(LITERAL(SCREEN CODE_FROM_NOWHERE ";"), &image, &diag));
    REQUIRE(diag.errors == 1 && strstr(diag.items[0].message, "first frame is damaged"), "wrong message");
    diag_free(&diag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_match_the_model_in_any_order),
        cmocka_unit_test(short_delays_mean_100_ms),
        cmocka_unit_test(an_index_past_the_palette_is_black),
        cmocka_unit_test(a_short_frame_shows_what_it_failed_to_cover),
        cmocka_unit_test(a_control_block_serves_one_frame),
        cmocka_unit_test(a_first_frame_with_a_wrong_code_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
