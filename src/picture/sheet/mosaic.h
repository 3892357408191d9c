/* The frames that one page holds. A frame is a grid of groups, a group a grid of blocks, and a block a grid
 * of values. Equal groups and blocks are stored once, which is all the compression that a shader can undo for
 * one pixel at a time. */
#pragma once

#include "picture/sheet/blocks.h"
#include "picture/sheet/timeline_format.h"

struct mosaic_style {
    int group_width, group_height; /* in blocks; 0 to store every block in its place, with no maps */
    bool tight;                    /* numbers take the fewest bits, and not whole bytes, which zip better */
};

struct mosaic {
    const struct blocks *blocks;
    struct mosaic_style style;
    int frames;
    int *frame_map; /* for each frame, its groups */
    int frame_map_count;
    struct dictionary groups; /* each a list of indexes in `stored` */
    int *stored;              /* which of the reel's blocks the page holds */
    int stored_count;
    int *index_of; /* for each of the reel's blocks, its index in `stored` plus 1, or 0 */
};

void mosaic_start(struct mosaic *mosaic, const struct blocks *blocks, struct mosaic_style style);

/* Appends a frame of the reel. */
void mosaic_add(struct mosaic *mosaic, int frame);

/* Sets the count and the bits of the page's arrays for groups, blocks, pixels and the palette. */
void mosaic_measure(const struct mosaic *mosaic, struct timeline_array *arrays);

/* Sets their items too, which the arena owns, and what the header says of them. */
void mosaic_describe(const struct mosaic *mosaic, struct timeline_page *page, struct arena *arena);

void mosaic_free(struct mosaic *mosaic);
