/* The quantiser's inner loop: which of a palette's colours is nearest. Every search gives the same answer, so
 * the processor never changes a pack. */
#pragma once

#include "picture/codec/palette.h"

#define NEAREST_BLOCK 16 /* centres are searched in blocks of this many */

/* For a point p, a centre c with the index i ranks as 256 (|c|^2 - 2 c.p) + i. That is its squared distance
 * but for a constant, with the index in the low bits, so that a search is one minimum with no branch. */
struct centres {
    int16_t pairs[2][PALETTE_SIZE][2]; /* 32 c: two coordinates, then the other two */
    int32_t bases[PALETTE_SIZE];       /* 256 |c|^2 + i */
    int count;                         /* padded to whole blocks with centres that never win */
};

/* Takes 1 to PALETTE_SIZE points. Coordinates, here and below, are 0 to 255, and the last 0 to 1023. */
void centres_set(struct centres *centres, int16_t (*points)[4], int count);

/* The index of the nearest centre, and the lowest of equally near ones. */
typedef int nearest_search(const struct centres *centres, const int16_t point[4]);

nearest_search nearest_scalar;

/* NULL if this processor lacks AVX2. */
nearest_search *nearest_avx2(void);

/* The fastest search that this processor can run. */
nearest_search *nearest_best(void);
