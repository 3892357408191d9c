/* The pictures that a sheet stores, each once, and which of them each step shows. */
#pragma once

/* Cells are numbered from 0, in the order in which they first show. */
struct cell_order {
    int steps, cells;
    int *cell_of_step;
    int *frame_of_cell; /* of the source */
};

void cell_order_init(struct cell_order *order, int steps);

/* Gives each step the cell of its frame. */
void cell_order_set(struct cell_order *order, const int *frame_of_step);

/* The source frame that a step shows. */
static inline int cell_order_frame(const struct cell_order *order, int step) {
    return order->frame_of_cell[order->cell_of_step[step]];
}

void cell_order_free(struct cell_order *order);
