/* Knows the sheets that other recipes make for a text shader, by their pixels. */
#pragma once

#include "picture/clip/grid_pixel.h"

enum classic_kind {
    CLASSIC_NONE,
    CLASSIC_GRID,
    CLASSIC_JNNGL, /* of JNNGL's animated_unicodes: square cells inside a border of one texel */
};

struct jnngl_sheet {
    int side, count;
    uint32_t loop_us;
};

/* False if the picture is not such a sheet. */
bool classic_read_jnngl(const struct image *picture, struct jnngl_sheet *sheet);

/* From the first few pixels alone. A classic 2x2 sheet has no mark. */
enum classic_kind classic_mark_of(const struct image *picture);
