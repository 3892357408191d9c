/* Knows the sheets that other recipes make for a text shader, by their pixels. */
#pragma once

#include "picture/clip/grid_pixel.h"

enum classic_kind {
    CLASSIC_NONE,
    CLASSIC_GRID,
    CLASSIC_JNNGL,  /* of JNNGL's animated_unicodes: square cells inside a border of one texel */
    CLASSIC_LEGACY, /* 2x2 cells. It has no mark, so this is a guess */
};

struct jnngl_sheet {
    int side, count;
    uint32_t loop_us;
};

/* False if the picture is not such a sheet. */
bool classic_read_jnngl(const struct image *picture, struct jnngl_sheet *sheet);

/* CLASSIC_GRID, CLASSIC_JNNGL or CLASSIC_NONE, from the first few pixels alone. */
enum classic_kind classic_mark_of(const struct image *picture);

/* The same, with the guess at a legacy sheet. */
enum classic_kind classic_kind_of(const struct image *picture);
