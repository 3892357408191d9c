/* Source animations for the tests, and what the design says they show at a given time. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"
#include "support/random.h"

struct clip {
    int width, height, count;
    struct image *frames;
    int *delays; /* in milliseconds, multiples of 10 */
};

/* Frames of noise with transparent holes, 100 ms each, so that a texel out of place shows. The first and last
 * texels are holes too, as grid sheets keep those for themselves. The arena owns the clip. */
struct clip *clip_new(struct arena *arena, struct random *random, int width, int height, int count);

/* The same with each frame in one colour of its own. */
struct clip *clip_new_plain(struct arena *arena, int width, int height, int count);

struct bytes clip_gif(struct arena *arena, const struct clip *clip);

int clip_loop_ms(const struct clip *clip);

/* How many ticks after the start a timeline is halfway through this frame of this loop. */
double clip_middle_of(const struct clip *clip, int loop, int frame);

/* How many times a timeline loops before GameTime wraps. */
int clip_loops(const struct clip *clip);
