/* Tells the frames of one animation from a set of stickers, by their looks. */
#pragma once

#include "base/util/image.h"

#define SKETCH_SIDE 16

/* A picture, scaled down and premultiplied. */
struct sketch {
    uint8_t samples[SKETCH_SIDE * SKETCH_SIDE][4];
};

void sketch_draw(struct sketch *sketch, const struct image *picture);

/* Whether pictures in this order look like neighbouring frames. It takes three to tell. */
bool sketches_are_frames(const struct sketch *sketches, size_t count);
