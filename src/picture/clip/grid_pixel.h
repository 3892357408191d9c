/* Pixel (0,0) of a grid sheet, which describes the sheet. */
#pragma once

#include "base/util/image.h"

#define GRID_SIDE 256
#define GAME_TIME_US INT64_C(1200000000) /* GameTime runs from 0 to 1 in this long */

struct grid_pixel {
    int speed, width, height, tier;
};

/* False if the picture is not a grid sheet. */
static inline bool grid_pixel_read(const struct image *sheet, struct grid_pixel *grid) {
    union pixel first = sheet->pixels[0];
    *grid = (struct grid_pixel){first.r, first.g, first.b, first.a};
    return sheet->width == GRID_SIDE && sheet->height == GRID_SIDE && first.r && first.g && first.b &&
           first.a >= 1 && first.a <= 3;
}

/* Frames shown while GameTime runs from 0 to 1. */
static inline int grid_rate(int speed, int tier) {
    return speed * (tier == 1 ? 300 : tier == 2 ? 500 : 1000);
}

/* The same for a legacy sheet's G code, 1 to 5. */
static inline int legacy_rate(int g) {
    return (const int[]){1800, 1200, 2400, 960, 1440}[g - 1];
}
