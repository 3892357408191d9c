/* Decides `filter: auto`. Nearest suits art made of blocks, or of few colours, as long as it drops no block.
 */
#pragma once

#include "base/util/image.h"

/* Starts zeroed but for `least_block`. */
struct pixel_art {
    int least_block; /* smaller blocks would fall between the samples */
    int block;       /* divides the distance between any two edges so far; 0 before there are two */
    int first_edge[2];
    bool many_colors;
};

/* Takes one more frame into account. False once the animation cannot be pixel art; stop calling then. */
bool pixel_art_allows(struct pixel_art *art, const struct image *frame);
