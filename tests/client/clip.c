#include "client/clip.h"

#include "base/util/numbers.h"
#include "client/model/client.h"
#include "support/gif_maker.h"

enum { WRAP_MS = 1200000, DEFAULT_DELAY_MS = 100 };

static struct clip *clip_new_empty(struct arena *arena, int width, int height, int count) {
    struct clip *clip = arena_alloc(arena, 1, sizeof *clip);
    *clip = (struct clip){width, height, count, arena_alloc(arena, (size_t)count, sizeof *clip->frames),
                          arena_alloc(arena, (size_t)count, sizeof *clip->delays)};
    for (int i = 0; i < count; i++) {
        clip->frames[i] = image_new(width, height);
        arena_keep(arena, clip->frames[i].pixels);
        clip->delays[i] = DEFAULT_DELAY_MS;
    }
    return clip;
}

/* One of 125 opaque colours that lie well apart. */
static union pixel ink(int number) {
    return (union pixel){
        {15 + 60 * (number % 5), 15 + 60 * (number / 5 % 5), 15 + 60 * (number / 25 % 5), 255}};
}

struct clip *clip_new(struct arena *arena, struct random *random, int width, int height, int count) {
    struct clip *clip = clip_new_empty(arena, width, height, count);
    for (int i = 0; i < count; i++) {
        for (int at = 1; at < width * height - 1; at++) {
            if (!random_one_in(random, 8)) {
                clip->frames[i].pixels[at] = ink(random_between(random, 0, 124));
            }
        }
    }
    return clip;
}

struct clip *clip_new_plain(struct arena *arena, int width, int height, int count) {
    struct clip *clip = clip_new_empty(arena, width, height, count);
    for (int i = 0; i < count; i++) {
        for (int at = 1; at < width * height - 1; at++) {
            clip->frames[i].pixels[at] = ink(37 * i + 4);
        }
    }
    return clip;
}

struct bytes clip_gif(struct arena *arena, const struct clip *clip) {
    struct buffer gif = {0};
    struct gif_maker *maker = gif_maker_begin(&gif, clip->width, clip->height, (struct gif_palette){0});
    for (int i = 0; i < clip->count; i++) {
        gif_maker_add_image(maker, &clip->frames[i], clip->delays[i] / 10);
    }
    gif_maker_end(maker);
    size_t size = gif.size;
    return (struct bytes){arena_keep(arena, buffer_take(&gif)), size};
}

static int start_of(const struct clip *clip, int frame) {
    int start = 0;
    for (int i = 0; i < frame; i++) {
        start += clip->delays[i];
    }
    return start;
}

int clip_loop_ms(const struct clip *clip) {
    return start_of(clip, clip->count);
}

int clip_loops(const struct clip *clip) {
    return max_int(1, scale_rounded(WRAP_MS, 1, max_int(1, clip_loop_ms(clip))));
}

double clip_middle_of(const struct clip *clip, int loop, int frame) {
    double phase = (start_of(clip, frame) + clip->delays[frame] / 2.0) / clip_loop_ms(clip);
    return (loop + phase) * TICKS_PER_WRAP / clip_loops(clip);
}
