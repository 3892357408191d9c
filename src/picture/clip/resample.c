#include "picture/clip/resample.h"

#include "base/util/numbers.h"
#include "picture/clip/lanczos.h"

#define SUM_BITS (2 * WEIGHT_BITS - DROPPED_BITS)
#define SUM_HALF (1 << (SUM_BITS - 1))
#define SUM_OPAQUE (255 << SUM_BITS)

struct resampler {
    struct rect crop;
    const struct kernels *kernels;
    struct lanczos across, down; /* the same weights, if both axes have the same sizes */
    struct image premultiplied;  /* of the crop, for frames that are not so already */
    int16_t *row;                /* one output row, still at the crop's width */
    int32_t *sums;
    struct image result;
    bool started;
};

struct resampler *resampler_new(struct rect crop, int width, int height, const struct kernels *kernels) {
    struct resampler *self = mem_alloc(1, sizeof *self);
    self->crop = crop;
    self->result = image_new(width, height);
    self->kernels = crop.width == width && crop.height == height ? NULL : kernels;
    if (self->kernels) {
        lanczos_make(&self->across, crop.width, width);
        if (crop.height == crop.width && height == width)
            self->down = self->across;
        else
            lanczos_make(&self->down, crop.height, height);
        self->row = mem_alloc((size_t)crop.width + (size_t)self->across.taps, 4 * sizeof *self->row);
        self->sums = mem_alloc((size_t)width, 4 * sizeof *self->sums);
    }
    return self;
}

static void resize_nearest(const struct image *to, const struct image *from) {
    int *columns = mem_alloc((size_t)to->width, sizeof *columns);
    for (int x = 0; x < to->width; x++)
        columns[x] = (int)((2 * (int64_t)x + 1) * from->width / (2 * to->width));
    for (int y = 0; y < to->height; y++) {
        const union pixel *in =
            image_row(from, (int)((2 * (int64_t)y + 1) * from->height / (2 * to->height)));
        union pixel *out = image_row(to, y);
        for (int x = 0; x < to->width; x++)
            out[x].word = in[columns[x]].a < LEAST_VISIBLE_ALPHA ? 0 : in[columns[x]].word;
    }
    free(columns);
}

static void premultiply(const struct image *to, const struct image *from, struct rect part) {
    for (int y = part.y; y < part.y + part.height; y++) {
        const union pixel *in = image_row(from, y);
        union pixel *out = image_row(to, y);
        for (int x = part.x; x < part.x + part.width; x++) {
            union pixel p = in[x];
            out[x] =
                p.a == 255
                    ? p
                    : (union pixel){{(uint8_t)((p.r * p.a + 127) / 255), (uint8_t)((p.g * p.a + 127) / 255),
                                     (uint8_t)((p.b * p.a + 127) / 255), p.a}};
        }
    }
}

static inline uint8_t to_byte(int value) {
    return (uint8_t)clamp_int(value, 0, 255);
}

/* Divides by the alpha before it is rounded, so that the edge of a flat shape keeps the shape's colour. */
static inline union pixel finish_pixel(const int32_t *sums) {
    if (sums[3] == SUM_OPAQUE)
        return (union pixel){{to_byte((sums[0] + SUM_HALF) >> SUM_BITS),
                              to_byte((sums[1] + SUM_HALF) >> SUM_BITS),
                              to_byte((sums[2] + SUM_HALF) >> SUM_BITS), 255}};
    int alpha = (sums[3] + SUM_HALF) >> SUM_BITS;
    if (alpha < LEAST_VISIBLE_ALPHA)
        return (union pixel){.word = 0};
    int64_t scale = ((int64_t)SUM_OPAQUE << 16) / sums[3];
    const int64_t half = (int64_t)SUM_HALF << 16;
    return (union pixel){{to_byte((int)((sums[0] * scale + half) >> (SUM_BITS + 16))),
                          to_byte((int)((sums[1] * scale + half) >> (SUM_BITS + 16))),
                          to_byte((int)((sums[2] * scale + half) >> (SUM_BITS + 16))), to_byte(alpha)}};
}

static void resize_lanczos(struct resampler *self, const struct image *from, struct rect changed) {
    const struct lanczos *across = &self->across, *down = &self->down;
    int left, right, top, bottom;
    lanczos_reach(across, changed.x, changed.width, &left, &right);
    lanczos_reach(down, changed.y, changed.height, &top, &bottom);
    int start = across->starts[left], end = across->starts[right - 1] + across->counts[right - 1];
    for (int y = top; y < bottom; y++) {
        self->kernels->down(self->row + (size_t)start * 4, image_row(from, down->starts[y]) + start,
                            from->stride, down->weights + (size_t)y * (size_t)down->taps, down->counts[y],
                            end - start);
        self->kernels->across(self->sums, self->row, across->starts + left,
                              across->weights + (size_t)left * (size_t)across->taps, across->taps,
                              right - left);
        union pixel *out = image_row(&self->result, y);
        for (int x = left; x < right; x++)
            out[x] = finish_pixel(self->sums + (size_t)(x - left) * 4);
    }
}

const struct image *resampler_run(struct resampler *self, const struct frame *frame) {
    struct rect changed = self->started ? rect_overlap(frame->changed, self->crop) : self->crop;
    self->started = true;
    if (rect_is_empty(changed))
        return &self->result;
    changed.x -= self->crop.x;
    changed.y -= self->crop.y;
    struct image from = image_view(&frame->image, self->crop);
    if (!self->kernels) {
        resize_nearest(&self->result, &from);
        return &self->result;
    }
    if (!frame->premultiplied) {
        if (!self->premultiplied.pixels)
            self->premultiplied = image_new(from.width, from.height);
        premultiply(&self->premultiplied, &from, changed);
        from = self->premultiplied;
    }
    resize_lanczos(self, &from, changed);
    return &self->result;
}

void resampler_free(struct resampler *self) {
    if (!self)
        return;
    if (self->down.weights != self->across.weights)
        lanczos_free(&self->down);
    lanczos_free(&self->across);
    image_free(&self->premultiplied);
    image_free(&self->result);
    free(self->row);
    free(self->sums);
    free(self);
}
