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
    *reel = (struct reel){plan->width, plan->height, .frames = mem_alloc(most, sizeof *reel->frames),
                          .number_of = mem_alloc(most, sizeof *reel->number_of),
                          .first_source = mem_alloc(most, sizeof *reel->first_source)};
    struct loading loading = {reel, {{0}, NULL}};
    bool ok = clip_visit(clip, plan, keep_frame, &loading);
    frame_index_free(&loading.seen);
    return ok;
}

/* One block holds all frames' values. */
static void make_room(struct paint *paint, const struct reel *reel, int value_size) {
    size_t size = pixels_of(reel) * (size_t)value_size;
    paint->value_size = value_size;
    paint->values = mem_alloc((size_t)reel->count, sizeof *paint->values);
    paint->values[0] = mem_alloc((size_t)reel->count, size);
    for (int i = 1; i < reel->count; i++)
        paint->values[i] = paint->values[i - 1] + size;
}

static bool is_opaque(const struct reel *reel) {
    for (int i = 0; i < reel->count; i++)
        for (size_t at = 0; at < pixels_of(reel); at++)
            if (reel->frames[i].pixels[at].a < 255)
                return false;
    return true;
}

struct paint paint_make(const struct reel *reel, int colors) {
    struct paint paint = {0};
    make_room(&paint, reel, 1);
    struct indexing indexing = {colors ? colors : PALETTE_SIZE, !colors, AIMED_ERROR, paint.values,
                                .palette = paint.palette};
    if (quantize_to_indexes(reel->frames, reel->count, &indexing)) {
        paint.colors = indexing.colors;
        paint.error = (double)indexing.error / (double)pixels_of(reel) / reel->count;
        return paint;
    }
    paint_free(&paint);
    make_room(&paint, reel, is_opaque(reel) ? 3 : 4);
    for (int i = 0; i < reel->count; i++)
        for (size_t at = 0; at < pixels_of(reel); at++)
            memcpy(paint.values[i] + at * (size_t)paint.value_size, &reel->frames[i].pixels[at],
                   (size_t)paint.value_size);
    return paint;
}

bool paint_is_fine(const struct paint *paint) {
    return paint->error <= MOST_ERROR;
}

bool paint_may_halve_colors(const struct paint *paint) {
    return paint->colors > 2 && paint->error < AIMED_ERROR;
}

void paint_free(struct paint *paint) {
    free(paint->values ? paint->values[0] : NULL);
    free(paint->values);
    *paint = (struct paint){0};
}

struct image reel_picture(const struct reel *reel, int frame) {
    struct image picture = image_new(reel->width, reel->height);
    for (size_t i = 0; i < pixels_of(reel); i++)
        picture.pixels[i] = reel->paint.value_size == 1 ? reel->paint.palette[reel->paint.values[frame][i]]
                                                        : reel->frames[frame].pixels[i];
    return picture;
}

void reel_free(struct reel *reel) {
    for (int i = 0; i < reel->count; i++)
        image_free(&reel->frames[i]);
    free(reel->frames);
    paint_free(&reel->paint);
    free(reel->number_of);
    free(reel->first_source);
    *reel = (struct reel){0};
}
