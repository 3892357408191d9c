/* Chooses the few colours that stand best for a picture's. */
#pragma once

#include "base/util/image.h"

struct palette {
    union pixel colors[255];
    int count;
};

/* A GIF's pixel is either shown or not. */
static inline bool is_shown(union pixel pixel) {
    return pixel.a >= 128;
}

/* At most `most` colours, up to 255, for the pixels that are shown. */
struct palette palette_choose(const struct image *image, int most);

int palette_nearest(const struct palette *palette, union pixel pixel);
