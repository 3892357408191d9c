/* Tells the background of one frame from the same colour inside the art. */
#pragma once

#include "base/util/image.h"

enum region {
    REGION_ART,
    REGION_INSIDE,  /* it has the background's colour, but belongs to the art, as the white of an eye does */
    REGION_OUTSIDE, /* the background */
    REGION_COUNT
};

/* Starts zeroed, and serves frames of one size. */
struct flood {
    int width, height;
    uint8_t *regions; /* an enum region for each pixel, row by row */
    uint32_t *queue;  /* room for each pixel once; the caller may use it between two runs */
    size_t queued;
    int64_t areas[REGION_COUNT]; /* in pixels, after a run */
};

/* False if memory is short. Call it before each run. */
bool flood_prepare(struct flood *flood, const struct image *image);

/* Sets the regions. The background does not pass through an opening that is up to twice `gap` pixels wide. */
void flood_run(struct flood *flood, const struct image *image, union pixel colour, int gap);

/* Gives `region` to a rim of the background around each dark mark that stands alone, such as a black letter,
 * which nobody could read on a dark chat. */
void flood_rim_dark_marks(struct flood *flood, const struct image *image, uint8_t region);

void flood_free(struct flood *flood);
