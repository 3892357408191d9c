#include "support/random.h"

/* A 64-bit linear congruential generator, of which only the well-mixed high half is given out. */
uint32_t random_next(struct random *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->state >> 32);
}

int random_between(struct random *random, int low, int high) {
    uint64_t span = (uint64_t)((int64_t)high - low + 1);
    return (int)(low + (int64_t)(random_next(random) * span >> 32));
}

bool random_one_in(struct random *random, int n) {
    return random_between(random, 1, n) == 1;
}

void random_fill(struct random *random, const struct image *image) {
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            image_row(image, y)[x].word = random_next(random);
        }
    }
}
