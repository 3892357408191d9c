/* The pictures that a sheet stores, each once, and which of them each step shows. */
#pragma once

#include <stdint.h>

/* Cells are numbered from 0, in the order in which they first show. */
struct cell_order {
    int steps, cells;
    int *cell_of_step;
    int *frame_of_cell; /* of the source */
};

/* The order of a picture that never changes. Valid until the end of the block. */
#define ONE_CELL (&(const struct cell_order){1, 1, (int[]){0}, (int[]){0}})

void cell_order_init(struct cell_order *order, int steps);

/* Gives each step the cell of its frame. `hashes`, if not NULL, has one for each step, and steps with equal
 * hashes share a cell. */
void cell_order_set(struct cell_order *order, const int *frame_of_step, const uint64_t *hashes);

struct cell_order cell_order_copy(const struct cell_order *order);

/* The source frame that a step shows. */
static inline int cell_order_frame(const struct cell_order *order, int step) {
    return order->frame_of_cell[order->cell_of_step[step]];
}

void cell_order_free(struct cell_order *order);
