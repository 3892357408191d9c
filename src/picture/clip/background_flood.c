/* The background is what a flood fill reaches from the border, with two exceptions for drawings whose body
 * has the background's colour. A large patch that meets only one side of the picture is a body that this side
 * cuts off. And an outline may have openings: to close them, the art is thickened before the fill, and the
 * background grows back over the added band afterwards. */
#include "picture/clip/background_flood.h"

#include "picture/clip/background_match.h"

#define DARK 72      /* no channel of a dark pixel is this high */
#define COLOURFUL 48 /* the least difference between the channels of a pixel that is not grey */

/* What a pixel is while the work goes on. */
enum { BAND = REGION_COUNT, CUT_OFF, MARK_ART, MARK_INSIDE, NEW_RIM };

bool flood_prepare(struct flood *flood, const struct image *image) {
    size_t area = (size_t)image->width * (size_t)image->height;
    flood->width = image->width;
    flood->height = image->height;
    flood->regions = flood->regions ? flood->regions : malloc(area);
    flood->queue = flood->queue ? flood->queue : calloc(area, sizeof *flood->queue);
    return flood->regions && flood->queue;
}

static uint32_t area_of(const struct flood *flood) {
    return (uint32_t)flood->width * (uint32_t)flood->height;
}

static inline void take(struct flood *flood, uint32_t at, uint8_t from, uint8_t to) {
    if (flood->regions[at] == from) {
        flood->regions[at] = to;
        flood->queue[flood->queued++] = at;
    }
}

static inline void take_neighbours(struct flood *flood, uint32_t at, uint8_t from, uint8_t to) {
    uint32_t width = (uint32_t)max_int(flood->width, 1), x = at % width;
    if (x > 0)
        take(flood, at - 1, from, to);
    if (x + 1 < width)
        take(flood, at + 1, from, to);
    if (at >= width)
        take(flood, at - width, from, to);
    if (at + width < area_of(flood))
        take(flood, at + width, from, to);
}

/* Turns the pixels of `from` within `steps` of a queued one into `to`, and queues them too. */
static void grow(struct flood *flood, int steps, uint8_t from, uint8_t to) {
    for (size_t next = 0; steps > 0 && next < flood->queued; steps--)
        for (size_t end = flood->queued; next < end; next++)
            take_neighbours(flood, flood->queue[next], from, to);
}

static void queue_all(struct flood *flood, uint8_t region) {
    flood->queued = 0;
    for (uint32_t at = 0, end = area_of(flood); at < end; at++)
        if (flood->regions[at] == region)
            flood->queue[flood->queued++] = at;
}

static void fill_from(struct flood *flood, uint32_t start) {
    uint32_t width = (uint32_t)flood->width;
    flood->queued = 0;
    take(flood, start, REGION_INSIDE, REGION_OUTSIDE);
    grow(flood, INT32_MAX, REGION_INSIDE, REGION_OUTSIDE);
    bool left = false, right = false, top = false, bottom = false;
    for (size_t i = 0; i < flood->queued && left + right + top + bottom < 2; i++) {
        uint32_t at = flood->queue[i];
        left = left || at % width == 0;
        right = right || at % width == width - 1;
        top = top || at < width;
        bottom = bottom || at + width >= area_of(flood);
    }
    /* A small patch is more likely the space between two legs. */
    bool is_body = left + right + top + bottom == 1 && 3 * (int64_t)flood->queued > flood->areas[REGION_ART];
    for (size_t i = 0; is_body && i < flood->queued; i++)
        flood->regions[flood->queue[i]] = CUT_OFF;
}

void flood_run(struct flood *flood, const struct image *image, union pixel colour, int gap) {
    uint8_t *region = flood->regions;
    int64_t art = 0, outside = 0;
    for (int y = 0; y < image->height; y++) {
        const union pixel *row = image_row(image, y);
        for (int x = 0; x < image->width; x++) {
            bool is_art = row[x].word != colour.word && row[x].a >= LEAST_VISIBLE_ALPHA &&
                          !is_background(image, x, y, colour);
            *region++ = is_art ? REGION_ART : REGION_INSIDE;
            art += is_art;
        }
    }
    flood->areas[REGION_ART] = art;
    if (gap) {
        queue_all(flood, REGION_ART);
        grow(flood, gap, REGION_INSIDE, BAND);
    }
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x = next_on_border(image, x, y))
            fill_from(flood, (uint32_t)(y * image->width + x));
    if (gap) {
        queue_all(flood, REGION_OUTSIDE);
        grow(flood, 2 * gap + 1, BAND, REGION_OUTSIDE);
    }
    region = flood->regions;
    for (uint32_t at = 0, end = area_of(flood); at < end; at++) {
        region[at] = region[at] >= REGION_COUNT ? REGION_INSIDE : region[at];
        outside += region[at] == REGION_OUTSIDE;
    }
    flood->areas[REGION_OUTSIDE] = outside;
    flood->areas[REGION_INSIDE] = area_of(flood) - art - outside;
}

/* Queues the art that hangs together with the pixel at `start`, and all that it encloses. */
static void queue_mark(struct flood *flood, uint32_t start) {
    flood->queued = 0;
    take(flood, start, REGION_ART, MARK_ART);
    for (size_t i = 0; i < flood->queued; i++) {
        take_neighbours(flood, flood->queue[i], REGION_ART, MARK_ART);
        take_neighbours(flood, flood->queue[i], REGION_INSIDE, MARK_INSIDE);
    }
}

/* Mostly black, with the greys of soft edges. An outline around a light body shows well enough. */
static bool is_dark_mark(const struct flood *flood, const struct image *image) {
    size_t art = 0, dark = 0, colourful = 0;
    for (size_t i = 0; i < flood->queued; i++) {
        int at = (int)flood->queue[i];
        if (flood->regions[at] != MARK_ART)
            continue;
        union pixel pixel = image_row(image, at / image->width)[at % image->width];
        int most = max_int(pixel.r, max_int(pixel.g, pixel.b));
        int least = min_int(pixel.r, min_int(pixel.g, pixel.b));
        art++;
        dark += most < DARK;
        colourful += most >= DARK && most - least >= COLOURFUL;
    }
    return 3 * dark >= art && 10 * colourful < art && 2 * art > flood->queued;
}

void flood_rim_dark_marks(struct flood *flood, const struct image *image, uint8_t region) {
    int rim = max_int(2, max_int(flood->width, flood->height) / 48);
    for (uint32_t at = 0, end = area_of(flood); at < end; at++) {
        if (flood->regions[at] != REGION_ART)
            continue;
        queue_mark(flood, at);
        if (is_dark_mark(flood, image))
            grow(flood, rim, REGION_OUTSIDE, NEW_RIM);
    }
    for (uint8_t *at = flood->regions, *end = at + area_of(flood); at < end; at++)
        *at = *at == MARK_ART      ? REGION_ART
              : *at == MARK_INSIDE ? REGION_INSIDE
              : *at == NEW_RIM     ? region
                                   : *at;
}

void flood_free(struct flood *flood) {
    free(flood->regions);
    free(flood->queue);
    *flood = (struct flood){0};
}
