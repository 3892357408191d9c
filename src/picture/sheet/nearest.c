#include "picture/sheet/nearest.h"

#include "base/util/numbers.h"

void centres_set(struct centres *centres, int16_t (*points)[4], int count) {
    *centres = (struct centres){.count = divide_up(count, NEAREST_BLOCK) * NEAREST_BLOCK};
    for (int i = 0; i < centres->count; i++) {
        centres->bases[i] = i < count ? i : INT32_MAX;
        for (int axis = 0; axis < 4 && i < count; axis++) {
            centres->pairs[axis / 2][i][axis % 2] = (int16_t)(32 * points[i][axis]);
            centres->bases[i] += PALETTE_SIZE * points[i][axis] * points[i][axis];
        }
    }
}

int nearest_scalar(const struct centres *centres, const int16_t point[4]) {
    int32_t best = INT32_MAX;
    for (int i = 0; i < centres->count; i++) {
        const int16_t *low = centres->pairs[0][i], *high = centres->pairs[1][i];
        int32_t product = low[0] * point[0] + low[1] * point[1] + high[0] * point[2] + high[1] * point[3];
        best = min_int(best, centres->bases[i] - 16 * product);
    }
    return (int)((uint32_t)best % PALETTE_SIZE);
}

nearest_search *nearest_best(void) {
    nearest_search *avx2 = nearest_avx2();
    return avx2 ? avx2 : nearest_scalar;
}
