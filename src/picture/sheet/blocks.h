/* A reel's frames cut into a grid of blocks, with equal blocks kept once. */
#pragma once

#include "picture/sheet/dictionary.h"
#include "picture/sheet/reel.h"

struct blocks {
    const struct reel *reel;
    struct rect band;  /* the part of each frame that is cut */
    int width, height; /* of a block; those at the right and bottom edges are padded */
    int columns, rows;
    struct dictionary values; /* of each different block, row by row */
    int *numbers;             /* for each frame, row and column, which of those it has */
};

void blocks_cut(struct blocks *blocks, const struct reel *reel, struct rect band, int width, int height);

static inline int *blocks_of_frame(const struct blocks *blocks, int frame) {
    return blocks->numbers + (size_t)frame * (size_t)blocks->rows * (size_t)blocks->columns;
}

/* The part of a frame that the block at this place covers, without its padding. */
struct rect blocks_part(const struct blocks *blocks, int column, int row);

void blocks_free(struct blocks *blocks);
