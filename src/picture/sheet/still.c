#include "picture/sheet/still.h"

#include "base/util/numbers.h"
#include "picture/clip/resample.h"
#include "picture/codec/png_encode.h"
#include "picture/sheet/glyph_shape.h"
#include "picture/sheet/quantize.h"

#define SAMPLES_A_SIDE 16
#define SAMPLES (SAMPLES_A_SIDE * SAMPLES_A_SIDE)
#define FULL_ENOUGH_PERCENT 70 /* of the fullest frame's cover */

static void sample(const struct image *frame, union pixel *samples) {
    for (int y = 0; y < SAMPLES_A_SIDE; y++) {
        const union pixel *row = image_row(frame, (2 * y + 1) * frame->height / (2 * SAMPLES_A_SIDE));
        for (int x = 0; x < SAMPLES_A_SIDE; x++)
            *samples++ = pixel_premultiply(row[(2 * x + 1) * frame->width / (2 * SAMPLES_A_SIDE)]);
    }
}

/* How much of the frame is art: neither transparent nor the flat colour of its corner. */
static int64_t cover_of(const struct image *frame) {
    int64_t cover = 0;
    uint32_t ground = frame->pixels->word;
    for (const union pixel *at = frame->pixels, *end = at + (size_t)frame->width * (size_t)frame->height;
         at < end; at++)
        cover += at->word == ground ? at->a / 8 : at->a;
    return cover;
}

struct candidate {
    const struct image *frame;
    int64_t cover, time_ms;
};

/* Clears the frames that are not full enough. */
static struct candidate *list_candidates(const struct reel *reel, const struct selection *selection) {
    const struct cell_order *order = &selection->order;
    struct candidate *candidates = mem_alloc((size_t)order->cells, sizeof *candidates);
    int64_t fullest = 0;
    for (int cell = 0; cell < order->cells; cell++) {
        candidates[cell].frame = &reel->frames[reel->number_of[order->frame_of_cell[cell]]];
        candidates[cell].cover = cover_of(candidates[cell].frame);
        fullest = candidates[cell].cover > fullest ? candidates[cell].cover : fullest;
    }
    for (int step = 0; step < order->steps; step++)
        candidates[order->cell_of_step[step]].time_ms += selection->playlist->steps[step].delay_us / 1000 + 1;
    for (int cell = 0; cell < order->cells; cell++)
        if (candidates[cell].cover * 100 < fullest * FULL_ENOUGH_PERCENT)
            candidates[cell].frame = NULL;
    return candidates;
}

static void average_of(const struct candidate *candidates, int count, union pixel *average) {
    int64_t sums[SAMPLES][4] = {{0}}, time_ms = 0;
    for (const struct candidate *each = candidates; each < candidates + count; each++) {
        if (!each->frame)
            continue;
        sample(each->frame, average);
        for (int i = 0; i < SAMPLES; i++) {
            sums[i][0] += average[i].r * each->time_ms;
            sums[i][1] += average[i].g * each->time_ms;
            sums[i][2] += average[i].b * each->time_ms;
            sums[i][3] += average[i].a * each->time_ms;
        }
        time_ms += each->time_ms;
    }
    for (int i = 0; time_ms && i < SAMPLES; i++)
        average[i] = (union pixel){{(uint8_t)(sums[i][0] / time_ms), (uint8_t)(sums[i][1] / time_ms),
                                    (uint8_t)(sums[i][2] / time_ms), (uint8_t)(sums[i][3] / time_ms)}};
}

int still_choose(const struct reel *reel, const struct selection *selection, bool prefers_first) {
    for (int cell = 0; prefers_first && cell < selection->order.cells; cell++)
        if (selection->order.frame_of_cell[cell] == 0)
            return reel->number_of[0];
    struct candidate *candidates = list_candidates(reel, selection);
    union pixel average[SAMPLES] = {0}, samples[SAMPLES];
    average_of(candidates, selection->order.cells, average);
    int best = 0, least = INT32_MAX;
    for (const struct candidate *each = candidates; each < candidates + selection->order.cells; each++) {
        if (!each->frame)
            continue;
        sample(each->frame, samples);
        int distance = 0;
        for (int i = 0; i < SAMPLES; i++)
            distance += pixel_distance(samples[i], average[i]);
        if (distance < least) {
            least = distance;
            best = (int)(each->frame - reel->frames);
        }
    }
    free(candidates);
    return best;
}

static struct image resize(const struct image *frame, int width, int height, const struct kernels *kernels) {
    struct resampler *resampler = resampler_new(image_bounds(frame), width, height, kernels);
    struct image resized = image_new(width, height);
    image_paste(&resized, 0, 0, resampler_run(resampler, &(struct frame){.image = *frame}));
    resampler_free(resampler);
    return resized;
}

struct image still_resize(const struct image *frame, int width, int height) {
    return resize(frame, width, height, height < frame->height - 1 ? kernels_best() : NULL);
}

struct image still_resize_sharply(const struct image *frame, int width, int height) {
    return resize(frame, width, height, NULL);
}

/* The client measures a glyph to its last column that has any alpha. */
void still_encode(const struct image *picture, struct buffer *png) {
    bool inked = false;
    for (int y = 0; y < picture->height; y++)
        inked = inked || image_row(picture, y)[picture->width - 1].a;
    if (!inked)
        image_row(picture, 0)[picture->width - 1].a = 1;
    png_encode(picture, png);
}

void still_encode_square(const struct image *frame, struct buffer *png) {
    struct image square = resize(frame, frame->height, frame->height, NULL);
    still_encode(&square, png);
    image_free(&square);
}
