/* The different frames of a timeline at one size, each pixel as a value: an index in a palette, or a colour.
 */
#pragma once

#include "picture/clip/clip.h"
#include "picture/codec/palette.h"

/* A value for each pixel of a reel. */
struct paint {
    uint8_t **values; /* for each frame, row by row */
    int value_size;   /* 1 byte for an index, 3 for a colour if all are opaque, or else 4 */
    union pixel palette[PALETTE_SIZE];
    int colors;
    double error; /* squared, of the average pixel */
};

struct reel {
    int width, height, count;
    struct image *frames; /* as they were resized */
    int *number_of;       /* for each frame of the source that was asked for, which of these it is */
    int *first_source;    /* for each of these, the lowest frame of the source that gave it */
    struct paint paint;
};

/* Decodes and resizes the plan's frames. Free the reel whatever the result. */
bool reel_load(struct reel *reel, struct clip *clip, const struct clip_plan *plan, int source_frames);

/* With at most `colors` colours and fewer where more would not be seen; with no loss for 0. */
struct paint paint_make(const struct reel *reel, int colors);

/* Whether the values are at least 40 dB from the frames: PSNR over premultiplied RGBA. */
bool paint_is_fine(const struct paint *paint);

/* Whether they might still be so with a bit less for each index. */
bool paint_may_halve_colors(const struct paint *paint);

void paint_free(struct paint *paint);

/* Of a frame's values. The caller frees it. */
struct image reel_picture(const struct reel *reel, int frame);

void reel_free(struct reel *reel);
