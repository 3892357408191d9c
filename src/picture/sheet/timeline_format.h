/* The texels of a timeline page, format 2. docs/reference/sheet-formats.md describes them;
 * shaders/packgen.glsl reads them. A word is the 24 bits of a texel's red, green and blue. */
#pragma once

#include "base/util/arena.h"
#include "base/util/image.h"
#include "picture/sheet/glyph_shape.h"

#define TIMELINE_FORMAT 2
#define TIMELINE_LEAST_WIDTH 26        /* for the header and two marks */
#define TIMELINE_MOST_DURATION 0xFFFFF /* what a shader's floats can still tell apart */
#define TIMELINE_SCALE_UNIT 65536
#define COLOR_BITS 32

/* The last three have an item for each entry: from this time and step on, the page shows this frame. Frames
 * count from 1, and 0 means that another page shows it. */
enum {
    ARRAY_GROUPS,
    ARRAY_BLOCKS,
    ARRAY_PIXELS,
    ARRAY_PALETTE,
    ARRAY_STARTS,
    ARRAY_STEPS,
    ARRAY_FRAMES,
    ARRAY_COUNT
};

struct timeline_array {
    int count;
    int bits; /* of an item; 0 if it is not stored, and each item is its own index */
    const uint32_t *items;
    int address; /* of its first word; the writer works it out */
};

struct timeline_page {
    struct glyph_shape shape;
    int scale; /* the picture's pixels to a texel, times TIMELINE_SCALE_UNIT */
    int frame_width, frame_height;
    int band_top, band_height; /* the rows of each frame that this page holds; mostly all */
    int group_width, group_height, block_width, block_height;
    int loops;    /* in 1200 s */
    int duration; /* of a loop, in the entries' unit of time */
    int steps, entries, frames;
    int number, page_count; /* this page counts from 0 */
    struct timeline_array arrays[ARRAY_COUNT];
};

/* An array of `count` numbers below `limit`, each in whole bytes unless `tight`. No items yet. */
struct timeline_array timeline_array_of(int count, int limit, bool tight);

/* The words that the page's `frames` and `arrays` need. */
int timeline_words(const struct timeline_page *page);

/* A new image, which needs room for those words. `still` has the shape's still size, or is NULL for a page
 * that shows nothing without the shader and so has an advance of 1. */
struct image timeline_write(struct timeline_page *page, const struct image *still);

/* Makes a page that has no still move the pen by `advance`, or by the least above it that its texels reach.
 * Returns which. */
int timeline_set_advance(const struct image *image, int provider_height, int advance);

/* Whether the picture is or was such a page, as far as its marks tell. */
bool timeline_is_marked(const struct image *image);

enum timeline_damage { DAMAGE_NONE, DAMAGE_CORNERS, DAMAGE_DATA, DAMAGE_NEWER_FORMAT };

/* Checks all that the shader relies on, and fills in the page but for its arrays' items and its still's size.
 */
enum timeline_damage timeline_read(const struct image *image, struct timeline_page *page);
