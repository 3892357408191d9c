/* Where a sheet's cells lie, and whether its pixels show gaps between them that nobody mentioned. */
#pragma once

#include "base/util/image.h"

struct spacing {
    int gap, margin;
};

/* One side of a sheet, cut into `count` cells of `size`. */
struct axis {
    int size, count;
    int unused; /* texels left over */
};

/* Works out the one of `size` and `count` that is 0. Either is 0 in the result if the cells do not fit. */
struct axis spacing_divide(int length, int size, int count, struct spacing spacing);

/* For each column and each row of a picture, its colour if it has only one. Starts zeroed. */
struct plain_lines {
    int64_t *colors[2];
};

/* Finds a spacing under which the gaps are plain and every cell is filled to its edges. `wanted` gives the
 * size or the count of the columns and of the rows. `lines` is filled in on the first call, for later ones.
 */
bool spacing_guess(const struct image *sheet, struct plain_lines *lines, const struct axis wanted[2],
                   struct spacing *found);

void plain_lines_free(struct plain_lines *lines);
