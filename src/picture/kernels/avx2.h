/* The AVX2 kernels that the AVX-512 set uses too, or that have a file of their own. */
#pragma once

#include "picture/kernels/kernels.h"

void avx2_across(int32_t *sums, const int16_t *row, const int *starts, const int16_t *weights, int taps,
                 int count);
struct pixel_range avx2_paint(union pixel *row, const uint8_t *indexes, int count, const union pixel *palette,
                              int transparent);
uint64_t avx2_hash(const void *data, size_t size);
