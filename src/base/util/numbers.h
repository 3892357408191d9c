/* Small integer helpers. */
#pragma once

#include <stdint.h>

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

/* For a >= 0 and b > 0. */
static inline int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

/* value * numerator / denominator to the nearest, for arguments that are not negative. */
static inline int scale_rounded(int64_t value, int64_t numerator, int64_t denominator) {
    return (int)((2 * value * numerator + denominator) / (2 * denominator));
}

static inline uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
