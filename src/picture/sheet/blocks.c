#include "picture/sheet/blocks.h"

#include "base/util/numbers.h"

#include <string.h>

struct rect blocks_part(const struct blocks *blocks, int column, int row) {
    int x = column * blocks->width, y = row * blocks->height;
    return (struct rect){x, blocks->band.y + y, min_int(blocks->width, blocks->band.width - x),
                         min_int(blocks->height, blocks->band.height - y)};
}

/* Gathers one row of blocks, so that each block's values follow each other. */
static void gather_row(const struct blocks *blocks, int frame, int row, uint8_t *out) {
    const struct reel *reel = blocks->reel;
    size_t line = (size_t)reel->width * (size_t)reel->paint.value_size;
    size_t part = (size_t)blocks->width * (size_t)reel->paint.value_size, step = blocks->values.item_size;
    struct rect first = blocks_part(blocks, 0, row);
    memset(out, 0, step * (size_t)blocks->columns);
    for (int y = 0; y < first.height; y++) {
        const uint8_t *in = reel->paint.values[frame] + (size_t)(first.y + y) * line;
        uint8_t *to = out + (size_t)y * part;
        for (size_t x = 0; x < line; x += part, to += step)
            for (size_t i = 0; i < part && x + i < line; i++)
                to[i] = in[x + i];
    }
}

void blocks_cut(struct blocks *blocks, const struct reel *reel, struct rect band, int width, int height) {
    size_t size = (size_t)width * (size_t)height * (size_t)reel->paint.value_size;
    int columns = divide_up(band.width, width), rows = divide_up(band.height, height);
    *blocks = (struct blocks){reel,
                              band,
                              width,
                              height,
                              columns,
                              rows,
                              {.item_size = size},
                              mem_alloc((size_t)reel->count, (size_t)rows * (size_t)columns * sizeof(int))};
    uint8_t *gathered = mem_alloc((size_t)columns, size);
    int *number = blocks->numbers;
    for (int frame = 0; frame < reel->count; frame++) {
        for (int row = 0; row < rows; row++) {
            gather_row(blocks, frame, row, gathered);
            for (int column = 0; column < columns; column++)
                *number++ = dictionary_add(&blocks->values, gathered + (size_t)column * size);
        }
    }
    free(gathered);
}

void blocks_free(struct blocks *blocks) {
    dictionary_free(&blocks->values);
    free(blocks->numbers);
    *blocks = (struct blocks){0};
}
