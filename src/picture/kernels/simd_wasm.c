#include "picture/kernels/kernels.h"

#if defined(__wasm_simd128__)

#include "base/util/numbers.h"

#include <wasm_simd128.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define LANES 4 /* pixels in a register */
#define BYTES 16

/* Interleaves two rows, so that each multiply-add takes two taps. */
static inline void down_four(int16_t *out, const union pixel *row, size_t stride, const int16_t *weights,
                             int taps) {
    const v128_t zero = wasm_i32x4_splat(0);
    v128_t a = wasm_i32x4_splat(1 << (DROPPED_BITS - 1)), b = a, c = a, d = a;
    for (int tap = 0; tap < taps; tap += 2) {
        v128_t both = wasm_v128_load32_splat(weights + tap), upper = wasm_v128_load(row + tap * stride);
        v128_t lower = tap + 1 < taps ? wasm_v128_load(row + (tap + 1) * stride) : zero;
        v128_t left =
            wasm_i8x16_shuffle(upper, lower, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        v128_t right =
            wasm_i8x16_shuffle(upper, lower, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        a = wasm_i32x4_add(a, wasm_i32x4_dot_i16x8(wasm_u16x8_extend_low_u8x16(left), both));
        b = wasm_i32x4_add(b, wasm_i32x4_dot_i16x8(wasm_u16x8_extend_high_u8x16(left), both));
        c = wasm_i32x4_add(c, wasm_i32x4_dot_i16x8(wasm_u16x8_extend_low_u8x16(right), both));
        d = wasm_i32x4_add(d, wasm_i32x4_dot_i16x8(wasm_u16x8_extend_high_u8x16(right), both));
    }
    wasm_v128_store(
        out, wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(a, DROPPED_BITS), wasm_i32x4_shr(b, DROPPED_BITS)));
    wasm_v128_store(out + (size_t)LANES * 2, wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(c, DROPPED_BITS),
                                                                     wasm_i32x4_shr(d, DROPPED_BITS)));
}

static void down(int16_t *out, const union pixel *top, int stride, const int16_t *weights, int taps,
                 int count) {
    if (count < LANES) {
        kernels_scalar.down(out, top, stride, weights, taps, count);
        return;
    }
    for (int x = 0; x < count; x += LANES) {
        /* The last register overlaps the one before, and so reads nothing past the row. */
        int at = min_int(x, count - LANES);
        down_four(out + (size_t)at * 4, top + at, (size_t)stride, weights, taps);
    }
}

static void across(int32_t *sums, const int16_t *row, const int *starts, const int16_t *weights, int taps,
                   int count) {
    for (int i = 0; i < count; i++, weights += taps) {
        const int16_t *channels = row + (size_t)starts[i] * 4;
        v128_t total = wasm_i32x4_splat(0);
        for (int tap = 0; tap < taps; tap += 2, channels += 8) {
            v128_t by_channel =
                wasm_i16x8_shuffle(wasm_v128_load64_zero(channels), wasm_v128_load64_zero(channels + 4), 0, 8,
                                   1, 9, 2, 10, 3, 11);
            total = wasm_i32x4_add(total,
                                   wasm_i32x4_dot_i16x8(by_channel, wasm_v128_load32_splat(weights + tap)));
        }
        wasm_v128_store(sums + (size_t)i * 4, total);
    }
}

static struct pixel_range paint(union pixel *row, const uint8_t *indexes, int count,
                                const union pixel *palette, int transparent) {
    return kernels_scalar.paint(row, indexes, count, palette, transparent);
}

static uint64_t hash(const void *data, size_t size) {
    return XXH3_64bits(data, size);
}

const struct kernels *kernels_wasm(void) {
    static const struct kernels wasm = {down, across, paint, hash};
    return &wasm;
}

#else

const struct kernels *kernels_wasm(void) {
    return NULL;
}

#endif
