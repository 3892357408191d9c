/* Pictures in memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The client never draws a texel with less alpha. Art is cleared below it, and data lives there. */
#define LEAST_VISIBLE_ALPHA 26

/* Not premultiplied, unless its holder says so. */
union pixel {
    struct {
        uint8_t r, g, b, a;
    };
    uint32_t word; /* for comparing and copying */
};

struct rect {
    int x, y, width, height;
};

/* Owns its pixels if it came from image_new or image_try_new; a view does not. */
struct image {
    union pixel *pixels;
    int width, height;
    int stride; /* pixels from one row to the next */
};

static inline union pixel *image_row(const struct image *image, int y) {
    return image->pixels + (size_t)y * (size_t)image->stride;
}

static inline struct rect image_bounds(const struct image *image) {
    return (struct rect){0, 0, image->width, image->height};
}

/* A transparent image of a modest size. */
struct image image_new(int width, int height);

/* The same for a size that an input dictates: `pixels` is NULL if memory is short. */
struct image image_try_new(int width, int height);

void image_free(struct image *image);

/* Shares the pixels of a part that lies within the image. */
struct image image_view(const struct image *image, struct rect part);

/* Copies the whole of `from`, which must fit, to (x, y). */
void image_paste(const struct image *to, int x, int y, const struct image *from);

/* Makes a part transparent. */
void image_clear(const struct image *image, struct rect part);

/* Mirrors in place. */
void image_flip(const struct image *image, bool horizontal, bool vertical);

/* Widens `known` to hold every pixel of `part` that the client would draw. */
struct rect image_ink(const struct image *image, struct rect part, struct rect known);

bool rect_is_empty(struct rect rect);
bool rect_contains(struct rect outer, struct rect inner);

/* What both cover; all zero if that is nothing. */
struct rect rect_overlap(struct rect a, struct rect b);

/* The smallest that covers both. */
struct rect rect_union(struct rect a, struct rect b);
