/* The exact colours of a picture that has few. */
#pragma once

#include "base/util/image.h"

#define PALETTE_SIZE 256
#define PALETTE_SLOTS 1024

struct palette {
    union pixel colors[PALETTE_SIZE]; /* those that are not opaque come first */
    int count, translucent;
    uint16_t slots[PALETTE_SLOTS]; /* a hash table of indexes, from 1 */
};

/* False, and soon, if the picture has more than `most` colours. `most` is at most PALETTE_SIZE. */
bool palette_collect(struct palette *palette, const struct image *image, int most);

/* Writes an index for each of `count` pixels of the picture that was collected. */
void palette_apply(const struct palette *palette, const union pixel *pixels, int count, uint8_t *indexes);
