/* A frame is cleared in two steps. First every pixel goes that background_flood.c finds to be outside the
 * art. Then the soft edge, where the art was blended with the background, is made translucent: up to RINGS
 * pixels inwards from the cleared area, each pixel is split into the art's colour and an alpha. */
#include "picture/clip/background_clear.h"

#include "picture/clip/background_flood.h"
#include "picture/clip/background_match.h"
#include "picture/codec/decoder.h"
#include "picture/codec/palette.h"

#define OFF_LINE 24 /* how far a mix of two colours may lie from the line between them */
#define LIGHT 160   /* every channel of a light background is this high */
#define RINGS 3     /* the widest soft edge */

/* Pixel art has no soft edges. */
#define PIXEL_ART_SIDE 32
#define PIXEL_ART_COLORS 16

/* The region of a pixel that has its final colour and is not cleared. */
#define SETTLED REGION_COUNT

struct clearer {
    struct reader reader, *opaque;
    struct clearing clearing;
    struct image canvas;
    struct flood flood; /* its queue has the pixels that are cleared or mostly so, from the outside inwards */
    bool started;
};

static int product_of(struct offset a, struct offset b) {
    return a.r * b.r + a.g * b.g + a.b * b.b;
}

static void enqueue(struct clearer *self, int x, int y) {
    self->flood.queue[self->flood.queued++] = (uint32_t)(y * self->canvas.width + x);
}

static uint8_t *mark_at(const struct clearer *self, int x, int y) {
    return self->flood.regions + (size_t)y * (size_t)self->canvas.width + x;
}

/* A pixel at the edge is a mix of the background and the art. The art is taken to be the colour nearby that
 * is furthest from the background in the same direction. The pixel gets that colour, and its share as alpha.
 */
static void unmix(struct clearer *self, const struct image *image, int x, int y) {
    union pixel pixel = image_row(image, y)[x], art = pixel;
    struct offset mix = offset_from(self->clearing.colour, pixel);
    int share = 255, furthest = product_of(mix, mix);
    struct rect near = around(image, x, y);
    for (int row = near.y; row < near.y + near.height; row++) {
        for (int column = near.x; column < near.x + near.width; column++) {
            union pixel other = image_row(image, row)[column];
            struct offset full = offset_from(self->clearing.colour, other);
            int square = product_of(full, full);
            if (square <= furthest || other.a < SOLID_ALPHA)
                continue;
            int part = clamp_int(product_of(mix, full) * 255 / square, 0, 255);
            struct offset miss = {mix.r - full.r * part / 255, mix.g - full.g * part / 255,
                                  mix.b - full.b * part / 255};
            /* The fainter the pixel, the more of it is noise. */
            if (length_of(miss) <= OFF_LINE + OFF_LINE * (255 - part) / 128) {
                art = other;
                share = part;
                furthest = square;
            }
        }
    }
    *mark_at(self, x, y) = SETTLED;
    if (share >= SOLID_ALPHA || pixel.a < SOLID_ALPHA)
        return;
    art.a = (uint8_t)share;
    image_row(&self->canvas, y)[x].word = share < LEAST_VISIBLE_ALPHA ? 0 : art.word;
    if (share < 128)
        enqueue(self, x, y);
}

static void unmix_beside(struct clearer *self, const struct image *image, uint32_t at) {
    int x = (int)(at % (uint32_t)image->width), y = (int)(at / (uint32_t)image->width);
    const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int i = 0; i < 4; i++) {
        int column = x + steps[i][0], row = y + steps[i][1];
        if (column >= 0 && column < image->width && row >= 0 && row < image->height &&
            *mark_at(self, column, row) < REGION_OUTSIDE)
            unmix(self, image, column, row);
    }
}

static void find_regions(struct clearer *self, const struct image *image) {
    const struct clearing *clearing = &self->clearing;
    union pixel colour = clearing->colour;
    flood_run(&self->flood, image, colour, clearing->gap);
    uint8_t *regions = self->flood.regions;
    for (size_t i = 0; clearing->kept && i < (size_t)image->width * (size_t)image->height; i++)
        regions[i] = clearing->kept[i] && regions[i] != REGION_ART ? SETTLED : regions[i];
    if (!clearing->kept && min_int(colour.r, min_int(colour.g, colour.b)) >= LIGHT)
        flood_rim_dark_marks(&self->flood, image, SETTLED);
}

static void clear_frame(struct clearer *self, const struct image *image) {
    image_paste(&self->canvas, 0, 0, image);
    find_regions(self, image);
    self->flood.queued = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (*mark_at(self, x, y) == REGION_OUTSIDE) {
                image_row(&self->canvas, y)[x].word = 0;
                enqueue(self, x, y);
            }
        }
    }

    struct palette palette;
    if (max_int(image->width, image->height) <= PIXEL_ART_SIDE &&
        palette_collect(&palette, image, PIXEL_ART_COLORS))
        return;
    size_t next = 0;
    for (int ring = 0; ring < RINGS; ring++) {
        for (size_t end = self->flood.queued; next < end; next++) {
            uint32_t at = self->flood.queue[next];
            /* Nothing was mixed with what was transparent already. */
            if (image_row(image, (int)at / image->width)[(int)at % image->width].a >= LEAST_VISIBLE_ALPHA)
                unmix_beside(self, image, at);
        }
    }
}

static bool clearer_read(struct reader *reader, int index, struct frame *frame) {
    struct clearer *self = (struct clearer *)reader;
    if (!decoder_need_canvas(reader, &self->canvas) || !reader_read(self->opaque, index, frame))
        return false;
    if (!flood_prepare(&self->flood, &frame->image))
        return decoder_report_no_memory(reader->diag);
    bool changed = !self->started || !rect_is_empty(frame->changed);
    if (changed)
        clear_frame(self, &frame->image);
    self->started = true;
    *frame = (struct frame){self->canvas, changed ? image_bounds(&self->canvas) : (struct rect){0}, false};
    return true;
}

static void clearer_release(struct reader *reader) {
    struct clearer *self = (struct clearer *)reader;
    reader_close(self->opaque);
    image_free(&self->canvas);
    flood_free(&self->flood);
    free(self->clearing.kept);
}

struct reader *background_clear(struct reader *opaque, struct clearing clearing) {
    struct clearer *self = mem_alloc(1, sizeof *self);
    *self =
        (struct clearer){decoder_wrap(opaque, clearer_read, clearer_release), opaque, .clearing = clearing};
    return &self->reader;
}
