/* Lanczos-3 weights for one axis, in fixed point. */
#pragma once

#include <stdint.h>

struct lanczos {
    int size;         /* of the output */
    int *starts;      /* the first input that each output reads */
    int *counts;      /* how many it reads */
    int16_t *weights; /* `taps` for each output, zero past its count */
    int taps;
};

void lanczos_make(struct lanczos *axis, int from, int to);

/* The outputs [*first, *end) that read any of `count` inputs from `start`. */
void lanczos_reach(const struct lanczos *axis, int start, int count, int *first, int *end);

void lanczos_free(struct lanczos *axis);
