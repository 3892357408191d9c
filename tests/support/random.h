/* A seeded generator, so that a property test makes the same cases on every machine. */
#pragma once

#include "base/util/image.h"

/* Starts as {seed}; any seed will do. */
struct random {
    uint64_t state;
};

uint32_t random_next(struct random *random);

/* From `low` to `high`, both included. */
int random_between(struct random *random, int low, int high);

/* True once in `n` calls, on average. */
bool random_one_in(struct random *random, int n);

/* Sets all four channels of every pixel. */
void random_fill(struct random *random, const struct image *image);
