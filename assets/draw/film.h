/* A drawing's frames in memory. */
#pragma once

#include "drawings.h"

#define MOST_FRAMES 32

/* How to film a drawing. A delay of 0, in ms, repeats the one before it. */
struct take {
    drawing *draw;
    int width, height, count;
    int delays[MOST_FRAMES];
};

/* The frames are the cells of one sheet, left to right, then top to bottom. Free it with image_free. */
struct film {
    struct image sheet;
    struct image frames[MOST_FRAMES];
    int delays[MOST_FRAMES];
    int count;
};

/* `columns` divides the number of frames. */
struct film film_shoot(const struct take *take, int columns);
