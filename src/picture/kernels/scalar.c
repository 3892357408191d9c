/* The kernels in plain C, which the other sets must match. */
#include "base/util/numbers.h"
#include "picture/kernels/kernels.h"

#include <string.h>
#include <xxhash.h>

#define BLOCK 64 /* channels summed together, in a form that compilers can vectorise */
#define GROUP 8  /* indexes that are tested at once for being all the same */

static void down(int16_t *out, const union pixel *top, int stride, const int16_t *weights, int taps,
                 int count) {
    for (int start = 0; start < count * 4; start += BLOCK) {
        int length = count * 4 - start < BLOCK ? count * 4 - start : BLOCK;
        int32_t sums[BLOCK] = {0};
        for (int tap = 0; tap < taps; tap++) {
            const uint8_t *channels = (const uint8_t *)(top + (size_t)tap * (size_t)stride) + start;
            for (int i = 0; i < length; i++)
                sums[i] += channels[i] * weights[tap];
        }
        for (int i = 0; i < length; i++)
            out[start + i] = (int16_t)((sums[i] + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS);
    }
}

static void across(int32_t *sums, const int16_t *row, const int *starts, const int16_t *weights, int taps,
                   int count) {
    for (int i = 0; i < count; i++, weights += taps, sums += 4) {
        const int16_t *channels = row + (size_t)starts[i] * 4;
        for (int channel = 0; channel < 4; channel++) {
            sums[channel] = 0;
            for (int tap = 0; tap < taps; tap++)
                sums[channel] += channels[tap * 4 + channel] * weights[tap];
        }
    }
}

static struct pixel_range paint(union pixel *restrict row, const uint8_t *restrict indexes, int count,
                                const union pixel *restrict palette, int transparent) {
    struct pixel_range painted = {count, 0};
    int x = 0;
    for (; x + GROUP <= count; x += GROUP) {
        uint64_t group;
        memcpy(&group, indexes + x, GROUP);
        uint8_t first = indexes[x];
        if (group != first * UINT64_C(0x0101010101010101)) {
#pragma GCC unroll 8
            for (int i = x; i < x + GROUP; i++) {
                uint32_t under = indexes[i] == transparent ? UINT32_MAX : 0;
                row[i].word = (row[i].word & under) | (palette[indexes[i]].word & ~under);
            }
        } else if (first != transparent) {
            uint32_t color = palette[first].word;
            for (int i = 0; i < GROUP; i++)
                row[x + i].word = color;
        } else {
            continue;
        }
        painted = (struct pixel_range){min_int(painted.start, x), x + GROUP};
    }
    for (; x < count; x++) {
        if (indexes[x] != transparent) {
            row[x] = palette[indexes[x]];
            painted = (struct pixel_range){min_int(painted.start, x), x + 1};
        }
    }
    return painted;
}

static uint64_t hash(const void *data, size_t size) {
    return XXH3_64bits(data, size);
}

const struct kernels kernels_scalar = {down, across, paint, hash};

const struct kernels *kernels_best(void) {
    const struct kernels *best = kernels_avx512();
    best = best ? best : kernels_avx2();
    best = best ? best : kernels_wasm();
    return best ? best : &kernels_scalar;
}
