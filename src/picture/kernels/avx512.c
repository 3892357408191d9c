#include "picture/kernels/avx2.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <string.h>

#define AVX512 __attribute__((target("avx512bw")))
#define LANES 16 /* pixels in a register */

/* As __m512i, GCC would copy each total once more in every turn of the loop. */
typedef int32_t totals __attribute__((vector_size(64)));

/* As down_eight in avx2.c. */
AVX512 static inline void down_sixteen(int16_t *out, const union pixel *row, size_t stride,
                                       const int16_t *weights, int taps) {
    const __m512i zero = _mm512_setzero_si512();
    totals a = (totals)_mm512_set1_epi32(1 << (DROPPED_BITS - 1)), b = a, c = a, d = a;
    for (int tap = 0; tap < taps; tap += 2) {
        int32_t pair;
        memcpy(&pair, weights + tap, sizeof pair);
        __m512i both = _mm512_set1_epi32(pair), upper = _mm512_loadu_si512(row + tap * stride);
        __m512i lower = tap + 1 < taps ? _mm512_loadu_si512(row + (tap + 1) * stride) : zero;
        __m512i left = _mm512_unpacklo_epi8(upper, lower), right = _mm512_unpackhi_epi8(upper, lower);
        a += (totals)_mm512_madd_epi16(_mm512_unpacklo_epi8(left, zero), both);
        b += (totals)_mm512_madd_epi16(_mm512_unpackhi_epi8(left, zero), both);
        c += (totals)_mm512_madd_epi16(_mm512_unpacklo_epi8(right, zero), both);
        d += (totals)_mm512_madd_epi16(_mm512_unpackhi_epi8(right, zero), both);
    }
    __m512i ab = _mm512_packs_epi32((__m512i)(a >> DROPPED_BITS), (__m512i)(b >> DROPPED_BITS));
    __m512i cd = _mm512_packs_epi32((__m512i)(c >> DROPPED_BITS), (__m512i)(d >> DROPPED_BITS));
    _mm512_storeu_si512(out, _mm512_permutex2var_epi64(ab, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), cd));
    _mm512_storeu_si512(out + (size_t)LANES * 2,
                        _mm512_permutex2var_epi64(ab, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15), cd));
}

AVX512 static void down(int16_t *out, const union pixel *top, int stride, const int16_t *weights, int taps,
                        int count) {
    if (count < LANES) {
        kernels_avx2()->down(out, top, stride, weights, taps, count);
        return;
    }
    for (int x = 0; x < count; x += LANES) {
        int at = x + LANES <= count ? x : count - LANES;
        down_sixteen(out + (size_t)at * 4, top + at, (size_t)stride, weights, taps);
    }
}

const struct kernels *kernels_avx512(void) {
    static const struct kernels avx512 = {down, avx2_across, avx2_paint, avx2_hash};
    return __builtin_cpu_supports("avx512bw") ? &avx512 : NULL;
}

#else

const struct kernels *kernels_avx512(void) {
    return NULL;
}

#endif
