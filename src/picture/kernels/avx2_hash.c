/* xxHash's header, compiled for AVX2. The shared library stops at SSE2. */
#include "picture/kernels/avx2.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <stdlib.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define XXH_INLINE_ALL
#define XXH_VECTOR XXH_AVX2
#include <xxhash.h>

uint64_t avx2_hash(const void *data, size_t size) {
    return XXH3_64bits(data, size);
}

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif
