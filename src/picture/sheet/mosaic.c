#include "picture/sheet/mosaic.h"

#include "base/util/numbers.h"

#include <string.h>

#define LARGEST_GROUP 64 /* blocks */

void mosaic_start(struct mosaic *mosaic, const struct blocks *blocks, struct mosaic_style style) {
    *mosaic = (struct mosaic){
        blocks, style, .groups.item_size = (size_t)(style.group_width * style.group_height) * sizeof(int),
        .index_of = mem_alloc((size_t)blocks->values.count, sizeof(int))};
}

static int store(struct mosaic *mosaic, int block) {
    if (!mosaic->index_of[block]) {
        APPEND(mosaic->stored, mosaic->stored_count, block);
        mosaic->index_of[block] = mosaic->stored_count;
    }
    return mosaic->index_of[block] - 1;
}

/* A group that reaches past the frame's edge is padded with block 0. */
static int add_group(struct mosaic *mosaic, const int *numbers, int left, int top) {
    const struct blocks *blocks = mosaic->blocks;
    int group[LARGEST_GROUP], *next = group;
    for (int row = top; row < top + mosaic->style.group_height; row++)
        for (int column = left; column < left + mosaic->style.group_width; column++)
            *next++ = row < blocks->rows && column < blocks->columns
                          ? store(mosaic, numbers[row * blocks->columns + column])
                          : 0;
    return dictionary_add(&mosaic->groups, group);
}

void mosaic_add(struct mosaic *mosaic, int frame) {
    const struct blocks *blocks = mosaic->blocks;
    const int *numbers = blocks_of_frame(blocks, frame);
    mosaic->frames++;
    if (!mosaic->style.group_width) {
        for (int i = 0; i < blocks->rows * blocks->columns; i++)
            APPEND(mosaic->stored, mosaic->stored_count, numbers[i]);
        return;
    }
    for (int top = 0; top < blocks->rows; top += mosaic->style.group_height) {
        for (int left = 0; left < blocks->columns; left += mosaic->style.group_width) {
            int group = add_group(mosaic, numbers, left, top);
            APPEND(mosaic->frame_map, mosaic->frame_map_count, group);
        }
    }
}

void mosaic_measure(const struct mosaic *mosaic, struct timeline_array *arrays) {
    const struct blocks *blocks = mosaic->blocks;
    const struct reel *reel = blocks->reel;
    struct mosaic_style style = mosaic->style;
    int group_size = style.group_width * style.group_height;
    arrays[ARRAY_GROUPS] = timeline_array_of(mosaic->frame_map_count, mosaic->groups.count, style.tight);
    /* A group of one block has that block's number. */
    arrays[ARRAY_BLOCKS] = timeline_array_of(group_size > 1 ? mosaic->groups.count * group_size : 0,
                                             mosaic->stored_count, style.tight);
    arrays[ARRAY_PIXELS] = timeline_array_of(mosaic->stored_count * blocks->width * blocks->height,
                                             reel->paint.colors, style.tight);
    if (reel->paint.value_size > 1)
        arrays[ARRAY_PIXELS].bits = 8 * reel->paint.value_size;
    arrays[ARRAY_PALETTE] =
        (struct timeline_array){.count = reel->paint.colors, reel->paint.colors ? COLOR_BITS : 0};
}

static const uint32_t *list_pixels(const struct mosaic *mosaic, struct arena *arena) {
    const struct dictionary *values = &mosaic->blocks->values;
    size_t value_size = (size_t)mosaic->blocks->reel->paint.value_size;
    uint32_t *pixels =
        arena_alloc(arena, (size_t)mosaic->stored_count, values->item_size / value_size * sizeof *pixels);
    uint32_t *next = pixels;
    for (int i = 0; i < mosaic->stored_count; i++) {
        const uint8_t *block = dictionary_item(values, mosaic->stored[i]);
        for (size_t at = 0; at < values->item_size; at += value_size)
            *next++ = value_size == 1 ? block[at] : read_little_endian(block + at, (int)value_size);
    }
    return pixels;
}

void mosaic_describe(const struct mosaic *mosaic, struct timeline_page *page, struct arena *arena) {
    const struct blocks *blocks = mosaic->blocks;
    const struct reel *reel = blocks->reel;
    mosaic_measure(mosaic, page->arrays);
    uint32_t *palette = arena_alloc(arena, PALETTE_SIZE, sizeof *palette);
    for (int i = 0; i < reel->paint.colors; i++)
        palette[i] = read_little_endian(&reel->paint.palette[i].r, 4);
    page->arrays[ARRAY_GROUPS].items = (const uint32_t *)mosaic->frame_map;
    page->arrays[ARRAY_BLOCKS].items = (const uint32_t *)mosaic->groups.items.data;
    page->arrays[ARRAY_PIXELS].items = list_pixels(mosaic, arena);
    page->arrays[ARRAY_PALETTE].items = palette;
    page->frames = mosaic->frames;
    page->frame_width = reel->width;
    page->frame_height = reel->height;
    page->band_top = blocks->band.y;
    page->band_height = blocks->band.height;
    page->block_width = blocks->width;
    page->block_height = blocks->height;
    page->group_width = max_int(mosaic->style.group_width, 1);
    page->group_height = max_int(mosaic->style.group_height, 1);
}

void mosaic_free(struct mosaic *mosaic) {
    dictionary_free(&mosaic->groups);
    free(mosaic->frame_map);
    free(mosaic->stored);
    free(mosaic->index_of);
}
