/* The inner loops over pixels, in a set for each kind of processor. Every set gives the same bits, so the
 * processor never changes a pack. */
#pragma once

#include "base/util/image.h"

#define WEIGHT_BITS 14 /* the weights of one output add up to 1 << WEIGHT_BITS */
#define DROPPED_BITS 8 /* between the two passes of resampling, to stay within 16 bits */
#define TAP_MULTIPLE 4 /* rows of weights are padded with zeros to a multiple of this */

/* Empty unless start < end. */
struct pixel_range {
    int start, end;
};

struct kernels {
    /* Weighs `taps` rows, `stride` pixels apart, into `count` pixels of four channels each. */
    void (*down)(int16_t *out, const union pixel *top, int stride, const int16_t *weights, int taps,
                 int count);

    /* For each i below `count`, weighs `taps` pixels from starts[i] by the next `taps` weights into four
     * sums. `taps` is a multiple of TAP_MULTIPLE. */
    void (*across)(int32_t *sums, const int16_t *row, const int *starts, const int16_t *weights, int taps,
                   int count);

    /* Gives each pixel its index's colour, unless the index is `transparent`, which may be -1. Returns a
     * range that holds every pixel painted. */
    struct pixel_range (*paint)(union pixel *row, const uint8_t *indexes, int count,
                                const union pixel *palette, int transparent);

    /* XXH3_64bits. */
    uint64_t (*hash)(const void *data, size_t size);
};

extern const struct kernels kernels_scalar;

/* Each is NULL where this processor cannot run it. */
const struct kernels *kernels_avx2(void);
const struct kernels *kernels_avx512(void);
const struct kernels *kernels_wasm(void);

/* The fastest set that this processor can run. */
const struct kernels *kernels_best(void);
