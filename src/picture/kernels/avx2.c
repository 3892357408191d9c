#include "picture/kernels/avx2.h"

#if defined(__x86_64__)

#include "base/util/numbers.h"

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))
#define BYTES 32
#define LANES 8 /* pixels in a register */

/* As __m256i, GCC would copy each total once more in every turn of the loop. */
typedef int32_t totals __attribute__((vector_size(32)));

/* Interleaves two rows, so that each multiply-add takes two taps. */
AVX2 static inline void down_eight(int16_t *out, const union pixel *row, size_t stride,
                                   const int16_t *weights, int taps) {
    const __m256i zero = _mm256_setzero_si256();
    totals a = (totals)_mm256_set1_epi32(1 << (DROPPED_BITS - 1)), b = a, c = a, d = a;
    for (int tap = 0; tap < taps; tap += 2) {
        int32_t pair;
        memcpy(&pair, weights + tap, sizeof pair);
        __m256i both = _mm256_set1_epi32(pair);
        __m256i upper = _mm256_loadu_si256((const __m256i *)(row + tap * stride));
        __m256i lower =
            tap + 1 < taps ? _mm256_loadu_si256((const __m256i *)(row + (tap + 1) * stride)) : zero;
        __m256i left = _mm256_unpacklo_epi8(upper, lower), right = _mm256_unpackhi_epi8(upper, lower);
        a += (totals)_mm256_madd_epi16(_mm256_unpacklo_epi8(left, zero), both);
        b += (totals)_mm256_madd_epi16(_mm256_unpackhi_epi8(left, zero), both);
        c += (totals)_mm256_madd_epi16(_mm256_unpacklo_epi8(right, zero), both);
        d += (totals)_mm256_madd_epi16(_mm256_unpackhi_epi8(right, zero), both);
    }
    __m256i ab = _mm256_packs_epi32((__m256i)(a >> DROPPED_BITS), (__m256i)(b >> DROPPED_BITS));
    __m256i cd = _mm256_packs_epi32((__m256i)(c >> DROPPED_BITS), (__m256i)(d >> DROPPED_BITS));
    _mm256_storeu_si256((__m256i *)out, _mm256_permute2x128_si256(ab, cd, 0x20));
    _mm256_storeu_si256((__m256i *)out + 1, _mm256_permute2x128_si256(ab, cd, 0x31));
}

AVX2 static void down(int16_t *out, const union pixel *top, int stride, const int16_t *weights, int taps,
                      int count) {
    if (count < LANES) {
        kernels_scalar.down(out, top, stride, weights, taps, count);
        return;
    }
    for (int x = 0; x < count; x += LANES) {
        /* The last register overlaps the one before, and so reads nothing past the row. */
        int at = x + LANES <= count ? x : count - LANES;
        down_eight(out + (size_t)at * 4, top + at, (size_t)stride, weights, taps);
    }
}

AVX2 void avx2_across(int32_t *sums, const int16_t *row, const int *starts, const int16_t *weights, int taps,
                      int count) {
    const __m256i by_channel =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    const __m256i pair_a_lane =
        _mm256_setr_epi8(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, /* and the second: */
                         4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7);
    for (int i = 0; i < count; i++, weights += taps) {
        const int16_t *channels = row + (size_t)starts[i] * 4;
        __m256i total = _mm256_setzero_si256();
        for (int tap = 0; tap < taps; tap += TAP_MULTIPLE) {
            int64_t four;
            memcpy(&four, weights + tap, sizeof four);
            __m256i pixels = _mm256_loadu_si256((const __m256i *)(channels + (size_t)tap * 4));
            total = _mm256_add_epi32(
                total, _mm256_madd_epi16(_mm256_shuffle_epi8(pixels, by_channel),
                                         _mm256_shuffle_epi8(_mm256_set1_epi64x(four), pair_a_lane)));
        }
        _mm_storeu_si128((__m128i *)sums + i,
                         _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1)));
    }
}

AVX2 static inline void paint_eight(union pixel *row, const uint8_t *at, const union pixel *palette,
                                    int transparent) {
    __m256i indexes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)at));
    /* A gather instruction is slower. */
    const int *words = (const int *)palette;
    __m256i colors = _mm256_setr_epi32(words[at[0]], words[at[1]], words[at[2]], words[at[3]], words[at[4]],
                                       words[at[5]], words[at[6]], words[at[7]]);
    __m256i keep = _mm256_cmpeq_epi32(indexes, _mm256_set1_epi32(transparent));
    _mm256_storeu_si256((__m256i *)row, _mm256_blendv_epi8(colors, _mm256_loadu_si256((__m256i *)row), keep));
}

AVX2 static inline uint32_t equal_bytes(__m256i bytes, int value) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8((char)value)));
}

AVX2 struct pixel_range avx2_paint(union pixel *row, const uint8_t *indexes, int count,
                                   const union pixel *palette, int transparent) {
    if (count < BYTES)
        return kernels_scalar.paint(row, indexes, count, palette, transparent);
    struct pixel_range painted = {count, 0};
    for (int next = 0; next < count; next += BYTES) {
        int x = min_int(next, count - BYTES);
        __m256i group = _mm256_loadu_si256((const __m256i *)(indexes + x));
        uint32_t shown = transparent < 0 ? UINT32_MAX : ~equal_bytes(group, transparent);
        if (!shown)
            continue;
        painted = (struct pixel_range){min_int(painted.start, x + __builtin_ctz(shown)),
                                       x + BYTES - __builtin_clz(shown)};
        if (equal_bytes(group, indexes[x]) == UINT32_MAX) {
            __m256i color = _mm256_set1_epi32((int)palette[indexes[x]].word);
#pragma GCC unroll 4
            for (int i = 0; i < BYTES; i += LANES)
                _mm256_storeu_si256((__m256i *)(row + x + i), color);
        } else {
#pragma GCC unroll 4
            for (int i = 0; i < BYTES; i += LANES)
                paint_eight(row + x + i, indexes + x + i, palette, transparent);
        }
    }
    return painted;
}

const struct kernels *kernels_avx2(void) {
    static const struct kernels avx2 = {down, avx2_across, avx2_paint, avx2_hash};
    return __builtin_cpu_supports("avx2") ? &avx2 : NULL;
}

#else

const struct kernels *kernels_avx2(void) {
    return NULL;
}

#endif
