/* Which pixels count as a flat background, in spite of compression noise. */
#pragma once

#include "base/util/image.h"
#include "base/util/numbers.h"

#include <stdlib.h>

/* Distances between colours are those of the channel that differs most. */
#define MATCH_NEAR 12    /* always the background */
#define MATCH_RINGING 48 /* the background if the pixels around average out to it, as a JPEG's ripples do */
#define MATCH_REACH 2    /* of the square around a pixel that is looked at */
#define SOLID_ALPHA 230  /* as good as opaque */

struct offset {
    int r, g, b;
};

static inline struct offset offset_from(union pixel colour, union pixel pixel) {
    return (struct offset){pixel.r - colour.r, pixel.g - colour.g, pixel.b - colour.b};
}

static inline int length_of(struct offset offset) {
    return max_int(abs(offset.r), max_int(abs(offset.g), abs(offset.b)));
}

static inline struct rect around(const struct image *image, int x, int y) {
    return rect_overlap(
        (struct rect){x - MATCH_REACH, y - MATCH_REACH, 2 * MATCH_REACH + 1, 2 * MATCH_REACH + 1},
        image_bounds(image));
}

static inline bool is_background(const struct image *image, int x, int y, union pixel colour) {
    int distance = length_of(offset_from(colour, image_row(image, y)[x]));
    if (distance <= MATCH_NEAR || distance > MATCH_RINGING)
        return distance <= MATCH_NEAR;
    struct rect near = around(image, x, y);
    struct offset sum = {0};
    int count = 0;
    for (int row = near.y; row < near.y + near.height; row++) {
        for (int column = near.x; column < near.x + near.width; column++) {
            struct offset one = offset_from(colour, image_row(image, row)[column]);
            if (length_of(one) <= MATCH_RINGING) {
                sum = (struct offset){sum.r + one.r, sum.g + one.g, sum.b + one.b};
                count++;
            }
        }
    }
    return length_of(sum) <= MATCH_NEAR * count;
}

/* Steps along row `y` of the border: through all of the first and the last, and to both ends of the others.
 */
static inline int next_on_border(const struct image *image, int x, int y) {
    return y == 0 || y == image->height - 1 || x + 1 == image->width ? x + 1 : image->width - 1;
}

/* From a BACKGROUND_COLOUR. */
static inline union pixel colour_of(int setting) {
    return (union pixel){{(uint8_t)(setting >> 16), (uint8_t)(setting >> 8), (uint8_t)setting, 255}};
}
