#include "picture/sheet/reel.h"

#include "picture/clip/duplicate_frames.h"
#include "picture/sheet/quantize.h"

#include <string.h>

/* Squared errors of the average pixel, where 26 is 40 dB. */
#define MOST_ERROR 25
#define AIMED_ERROR 22

struct loading {
    struct reel *reel;
    struct frame_index seen;
};

static size_t pixels_of(const struct reel *reel) {
    return (size_t)reel->width * (size_t)reel->height;
}

static void keep_frame(void *context, int frame, const struct image *image) {
    struct loading *loading = context;
    struct reel *reel = loading->reel;
    int number =
        frame_index_add(&loading->seen, &(struct frame){*image, image_bounds(image), false}, reel->count);
    reel->number_of[frame] = number;
    if (number < reel->count)
        return;
    reel->first_source[number] = frame;
    reel->frames[number] = image_new(image->width, image->height);
    image_paste(&reel->frames[reel->count++], 0, 0, image);
}

bool reel_load(struct reel *reel, struct clip *clip, const struct clip_plan *plan, int source_frames) {
    size_t most = (size_t)source_frames;
    *reel = (struct reel){plan->width,
                          plan->height,
                          .frames = mem_alloc(most, sizeof *reel->frames),
                          .number_of = mem_alloc(most, sizeof *reel->number_of),
                          .first_source = mem_alloc(most, sizeof *reel->first_source),
                          .values = mem_alloc(most, sizeof *reel->values)};
    struct loading loading = {reel, {{0}, NULL}};
    bool ok = clip_visit(clip, plan, keep_frame, &loading);
    frame_index_free(&loading.seen);
    return ok;
}

static void make_room(struct reel *reel, int value_size) {
    reel->value_size = value_size;
    for (int i = 0; i < reel->count; i++) {
        free(reel->values[i]);
        reel->values[i] = mem_alloc(pixels_of(reel), (size_t)value_size);
    }
}

void reel_paint(struct reel *reel, int colors) {
    make_room(reel, 1);
    struct indexing indexing = {colors ? colors : PALETTE_SIZE, .exact = !colors, AIMED_ERROR, reel->values,
                                reel->palette};
    bool is_indexed = quantize_to_indexes(reel->frames, reel->count, &indexing);
    reel->colors = indexing.colors;
    reel->error = indexing.error;
    if (is_indexed)
        return;
    make_room(reel, sizeof(union pixel));
    for (int i = 0; i < reel->count; i++)
        memcpy(reel->values[i], reel->frames[i].pixels, pixels_of(reel) * sizeof(union pixel));
}

bool reel_is_fine(const struct reel *reel) {
    return reel->error <= (int64_t)pixels_of(reel) * reel->count * MOST_ERROR;
}

bool reel_may_halve_colors(const struct reel *reel) {
    return reel->colors > 2 && reel->error < (int64_t)pixels_of(reel) * reel->count * AIMED_ERROR;
}

struct image reel_picture(const struct reel *reel, int frame) {
    struct image picture = image_new(reel->width, reel->height);
    for (size_t i = 0; i < pixels_of(reel); i++)
        picture.pixels[i] =
            reel->value_size == 1 ? reel->palette[reel->values[frame][i]] : reel->frames[frame].pixels[i];
    return picture;
}

void reel_free(struct reel *reel) {
    for (int i = 0; i < reel->count; i++) {
        image_free(&reel->frames[i]);
        free(reel->values[i]);
    }
    free(reel->frames);
    free(reel->values);
    free(reel->number_of);
    free(reel->first_source);
    *reel = (struct reel){0};
}
