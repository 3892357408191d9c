#include "client/expect.h"

#include <math.h>

/* Multiplying in another order can move a channel by one. */
enum { MARGIN = 2, ROUNDING = 1 };

static int header_word(const struct image *page, int column) {
    union pixel texel = image_row(page, page->height - 1)[column];
    return texel.r | texel.g << 8 | texel.b << 16;
}

struct glyph picture_box(const struct line *line) {
    enum { SIGNATURE = 1, SCALE = 3, FRAME_WIDTH = 4, FRAME_HEIGHT = 21 };
    REQUIRE(line->count > 0, "the text has no glyph");
    struct glyph box = *line->marks[0].glyph;
    const struct image *page = &box.picture;
    if (page->width > FRAME_HEIGHT && header_word(page, SIGNATURE) == 0x023DE5) {
        double texels = header_word(page, FRAME_HEIGHT) * 65536.0 / header_word(page, SCALE);
        box.height = (int)lround(texels * box.height / page->height);
        box.width =
            (float)(box.height * header_word(page, FRAME_WIDTH)) / (float)header_word(page, FRAME_HEIGHT);
    }
    return box;
}

struct scene framing(const struct bench *bench, const struct screen *screen, const struct line *line,
                     double ticks, int width, int height) {
    struct glyph box = picture_box(line);
    float scale_x = (float)width / box.width;
    float scale_y = (float)height / (float)box.height;
    return (struct scene){.pass = screen->pass,
                          .ticks = ticks,
                          .surroundings = bench->surroundings,
                          .left = MARGIN,
                          .top = MARGIN - (float)glyph_top(&box) * scale_y,
                          .scale_x = scale_x,
                          .scale_y = scale_y};
}

struct image screen_image_new(int width, int height) {
    return image_new(width + 2 * MARGIN, height + 2 * MARGIN);
}

int first_difference(const struct image *a, const struct image *b, int tolerance) {
    for (int i = 0; i < a->width * a->height; i++) {
        union pixel p = a->pixels[i];
        union pixel q = b->pixels[i];
        if (p.word != q.word &&
            (abs(p.r - q.r) > tolerance || abs(p.g - q.g) > tolerance || abs(p.b - q.b) > tolerance)) {
            return i;
        }
    }
    return -1;
}

struct expectation {
    const struct run *text;
    double ticks;
    const struct image *frame;
    union pixel tint;
    int tolerance;
};

/* Fog is reckoned at a glyph's corners and is straight between them, so it differs a little over a glyph that
 * is larger than its picture. Returns the most that a channel can differ by. */
static int fog_bend(const struct scene *scene, const struct glyph *glyph, const struct glyph *picture) {
    if (scene->pass != PASS_WORLD || glyph->height == picture->height) {
        return 0;
    }
    double distance = scene->surroundings.distance;
    double farther = hypot(distance, hypot(glyph->width, glyph->height)) - distance;
    return (int)ceil(farther / 2 * 255 / (FOG_END - FOG_START));
}

static void compare_on(struct bench *bench, const struct screen *screen, const struct expectation *expected,
                       const struct image *seen, const struct image *wanted) {
    struct line line;
    client_lay_out(screen->client, expected->text, &line);
    const struct image *frame = expected->frame;
    struct scene scene = framing(bench, screen, &line, expected->ticks, frame->width, frame->height);
    client_draw(screen->client, bench->atlas, &line, &scene, seen);

    struct glyph still = picture_box(&line);
    int tolerance = expected->tolerance + fog_bend(&scene, line.marks[0].glyph, &still);
    still.picture = *frame;
    still.is_map = still.is_map || frame->width > STOCK_ATLAS_SIDE || frame->height > STOCK_ATLAS_SIDE;
    union pixel color = line.marks[0].color;
    client_lay_out(screen->stock, &(struct run){.glyph = &still, .color = expected->tint}, &line);
    client_draw(screen->stock, bench->stock_atlas, &line, &scene, wanted);

    int at = first_difference(seen, wanted, tolerance);
    if (at >= 0) {
        union pixel p = seen->pixels[at];
        union pixel q = wanted->pixels[at];
        FAIL("%s, %s text in #%02x%02x%02x, tick %.3f: texel (%d, %d) of %dx%d is #%02x%02x%02x, not "
             "#%02x%02x%02x",
             screen->client->release->name, pass_name(screen->pass), color.r, color.g, color.b,
             expected->ticks, at % seen->width - MARGIN, at / seen->width - MARGIN, frame->width,
             frame->height, p.r, p.g, p.b, q.r, q.g, q.b);
    }
}

static void compare(struct bench *bench, const struct expectation *expected) {
    assert_true(bench->screen_count > 0);
    struct image seen = screen_image_new(expected->frame->width, expected->frame->height);
    struct image wanted = screen_image_new(expected->frame->width, expected->frame->height);
    for (size_t i = 0; i < bench->screen_count; i++) {
        compare_on(bench, &bench->screens[i], expected, &seen, &wanted);
    }
    image_free(&seen);
    image_free(&wanted);
}

void expect_tinted(struct bench *bench, const struct run *text, double ticks, const struct image *frame,
                   union pixel tint) {
    compare(bench, &(struct expectation){text, ticks, frame, tint, ROUNDING});
}

void expect_near(struct bench *bench, const struct run *text, double ticks, const struct image *frame,
                 int tolerance) {
    union pixel untinted = {{255, 255, 255, text->color.a}};
    compare(bench, &(struct expectation){text, ticks, frame, untinted, tolerance});
}

void expect_frame(struct bench *bench, const struct run *text, double ticks, const struct image *frame) {
    expect_near(bench, text, ticks, frame, ROUNDING);
}

void expect_nothing(struct bench *bench, const struct run *text, double ticks) {
    struct image blank = image_new(16, 16);
    arena_keep(bench->arena, blank.pixels);
    expect_frame(bench, text, ticks, &blank);
}

void expect_loop(struct bench *bench, const struct run *text, const struct clip *clip, int loop, int stride) {
    for (int i = 0; i < clip->count; i += stride) {
        expect_frame(bench, text, clip_middle_of(clip, loop, i), &clip->frames[i]);
    }
}

void expect_unchanged(struct bench *bench, const struct glyph *glyph, union pixel color) {
    expect_tinted(bench, &(struct run){.glyph = glyph, .color = color}, 1234.5, &glyph->picture, color);
}

void expect_width(struct bench *bench, const struct run *text, double width) {
    assert_true(bench->screen_count > 0);
    for (size_t i = 0; i < bench->screen_count; i += PASS_COUNT) {
        const struct client *client = bench->screens[i].client;
        struct line line;
        client_lay_out(client, text, &line);
        double drawn = picture_box(&line).width;
        REQUIRE(fabs(drawn - width) <= 0.501 && fabs(line.advance - 1 - width) <= 0.501,
                "%s: the glyph is %.2f wide and advances %.2f; it should be %.2f wide", client->release->name,
                drawn, line.advance, width);
    }
}
