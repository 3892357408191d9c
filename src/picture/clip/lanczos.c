#include "picture/clip/lanczos.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"
#include "picture/kernels/kernels.h"

#include <math.h>

#define LOBES 3

/* sin(pi * x) by its Taylor series. C libraries differ in the last bits of sin(), which could change a pack;
 * plain arithmetic is the same everywhere. */
static double sin_pi(double x) {
    double whole = floor(x + 0.5), angle = M_PI * (x - whole), square = angle * angle, sum = 0;
    static const double terms[] = {1 / 51090942171709440000.0,
                                   -1 / 121645100408832000.0,
                                   1 / 355687428096000.0,
                                   -1 / 1307674368000.0,
                                   1 / 6227020800.0,
                                   -1 / 39916800.0,
                                   1 / 362880.0,
                                   -1 / 5040.0,
                                   1 / 120.0,
                                   -1 / 6.0,
                                   1};
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        sum = sum * square + terms[i];
    return (int)whole % 2 ? -angle * sum : angle * sum;
}

static double window(double x) {
    if (fabs(x) >= LOBES)
        return 0;
    return x == 0 ? 1 : LOBES * sin_pi(x) * sin_pi(x / LOBES) / (M_PI * M_PI * x * x);
}

/* Rounds the running total and not each weight, so that they add up exactly and flat colour stays flat. */
static void weigh(int16_t *weights, int count, double offset, double spread, double *running) {
    double total = 0;
    for (int i = 0; i < count; i++)
        running[i] = total += window((offset + i) / spread);
    long given = 0;
    for (int i = 0; i < count; i++) {
        long due = lround(running[i] / total * (1 << WEIGHT_BITS));
        weights[i] = (int16_t)(due - given);
        given = due;
    }
}

void lanczos_make(struct lanczos *axis, int from, int to) {
    double step = (double)from / to, spread = fmax(step, 1), reach = LOBES * spread;
    axis->size = to;
    axis->starts = mem_alloc((size_t)to, sizeof *axis->starts);
    axis->counts = mem_alloc((size_t)to, sizeof *axis->counts);
    axis->taps = 0;
    for (int i = 0; i < to; i++) {
        double centre = (i + 0.5) * step;
        axis->starts[i] = max_int((int)floor(centre - reach + 0.5), 0);
        axis->counts[i] = min_int((int)floor(centre + reach + 0.5), from) - axis->starts[i];
        axis->taps = max_int(axis->taps, divide_up(axis->counts[i], TAP_MULTIPLE) * TAP_MULTIPLE);
    }
    axis->weights = mem_alloc((size_t)to * (size_t)axis->taps, sizeof *axis->weights);
    double *running = mem_alloc((size_t)axis->taps, sizeof *running);
    for (int i = 0; i < to; i++)
        weigh(axis->weights + (size_t)i * (size_t)axis->taps, axis->counts[i],
              axis->starts[i] + 0.5 - (i + 0.5) * step, spread, running);
    free(running);
}

void lanczos_reach(const struct lanczos *axis, int start, int count, int *first, int *end) {
    for (*first = 0; *first < axis->size && axis->starts[*first] + axis->counts[*first] <= start;)
        ++*first;
    for (*end = *first; *end < axis->size && axis->starts[*end] < start + count;)
        ++*end;
}

void lanczos_free(struct lanczos *axis) {
    free(axis->starts);
    free(axis->counts);
    free(axis->weights);
}
