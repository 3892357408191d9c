/* That pictures are alike proves nothing, as the stickers of a set often share one face. What marks frames is
 * their order: each is much more like the next than like those further on, and no step is a jump. The limits
 * come from public sticker sets and from the frames of real GIFs. They miss some short, lively loops, as
 * frames that stay apart do less harm than stickers that flash. */
#include "project/intake/likeness.h"

#include "base/util/numbers.h"

#include <stdlib.h>

#define MOST_NEAR_PERCENT 62 /* the mean difference of neighbours, against that of pictures further apart */
#define MOST_JUMP_PERCENT 95 /* and their largest */

void sketch_draw(struct sketch *sketch, const struct image *picture) {
    for (int cell = 0; cell < SKETCH_SIDE * SKETCH_SIDE; cell++) {
        int column = cell % SKETCH_SIDE, row = cell / SKETCH_SIDE;
        int left = column * picture->width / SKETCH_SIDE, top = row * picture->height / SKETCH_SIDE;
        int right = max_int((column + 1) * picture->width / SKETCH_SIDE, left + 1);
        int bottom = max_int((row + 1) * picture->height / SKETCH_SIDE, top + 1);
        int64_t sums[4] = {0};
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                union pixel pixel = image_row(picture, y)[x];
                const uint8_t channels[4] = {pixel.r, pixel.g, pixel.b, 255};
                for (int i = 0; i < 4; i++)
                    sums[i] += (int64_t)channels[i] * pixel.a;
            }
        }
        for (int i = 0; i < 4; i++)
            sketch->samples[cell][i] = (uint8_t)(sums[i] / 255 / (right - left) / (bottom - top));
    }
}

static int64_t difference(const struct sketch *a, const struct sketch *b) {
    int sum = 0;
    for (int cell = 0; cell < SKETCH_SIDE * SKETCH_SIDE; cell++)
        for (int i = 0; i < 4; i++)
            sum += abs(a->samples[cell][i] - b->samples[cell][i]);
    return sum;
}

/* Between pictures that lie `step` apart. */
static int64_t mean_difference(const struct sketch *sketches, size_t count, size_t step) {
    int64_t sum = 0;
    for (size_t i = step; i < count; i++)
        sum += difference(&sketches[i - step], &sketches[i]);
    return sum / (int64_t)(count - step);
}

bool sketches_are_frames(const struct sketch *sketches, size_t count) {
    if (count < 3)
        return false;
    /* Several steps are tried, as a movement may repeat. */
    int64_t far = 0;
    for (size_t parts = 2; parts <= 5; parts++) {
        int64_t mean = mean_difference(sketches, count, count / parts > 2 ? count / parts : 2);
        far = mean > far ? mean : far;
    }
    for (size_t i = 1; i < count; i++)
        if (100 * difference(&sketches[i - 1], &sketches[i]) > MOST_JUMP_PERCENT * far)
            return false;
    return 100 * mean_difference(sketches, count, 1) < MOST_NEAR_PERCENT * far;
}
