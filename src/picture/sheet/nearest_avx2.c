#include "picture/sheet/nearest.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i rank_eight(const struct centres *centres, int first, __m256i low, __m256i high) {
    __m256i a = _mm256_madd_epi16(low, _mm256_loadu_si256((const __m256i *)centres->pairs[0][first]));
    __m256i b = _mm256_madd_epi16(high, _mm256_loadu_si256((const __m256i *)centres->pairs[1][first]));
    return _mm256_sub_epi32(_mm256_loadu_si256((const __m256i *)&centres->bases[first]),
                            _mm256_add_epi32(a, b));
}

AVX2 static int search(const struct centres *centres, const int16_t point[4]) {
    __m256i all = _mm256_broadcastq_epi64(_mm_slli_epi16(_mm_loadl_epi64((const __m128i *)point), 4));
    __m256i low = _mm256_shuffle_epi32(all, 0x00), high = _mm256_shuffle_epi32(all, 0x55);
    __m256i best = _mm256_set1_epi32(INT32_MAX);
    for (int i = 0; i < centres->count; i += NEAREST_BLOCK)
        best = _mm256_min_epi32(
            best, _mm256_min_epi32(rank_eight(centres, i, low, high), rank_eight(centres, i + 8, low, high)));
    __m128i four = _mm_min_epi32(_mm256_castsi256_si128(best), _mm256_extracti128_si256(best, 1));
    __m128i two = _mm_min_epi32(four, _mm_shuffle_epi32(four, 0x4E));
    return (int)((uint32_t)_mm_cvtsi128_si32(_mm_min_epi32(two, _mm_shuffle_epi32(two, 0xB1))) %
                 PALETTE_SIZE);
}

nearest_search *nearest_avx2(void) {
    return __builtin_cpu_supports("avx2") ? search : NULL;
}

#else

nearest_search *nearest_avx2(void) {
    return NULL;
}

#endif
