#include "picture/sheet/cell_order.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"

void cell_order_init(struct cell_order *order, int steps) {
    *order = (struct cell_order){steps, 0, mem_alloc((size_t)steps, sizeof(int)),
                                 mem_alloc((size_t)steps, sizeof(int))};
}

void cell_order_set(struct cell_order *order, const int *frame_of_step) {
    int highest = 0;
    for (int step = 0; step < order->steps; step++)
        highest = max_int(highest, frame_of_step[step]);
    int *cell_of_frame = mem_alloc((size_t)highest + 1, sizeof *cell_of_frame); /* from 1 */
    order->cells = 0;
    for (int step = 0; step < order->steps; step++) {
        int frame = frame_of_step[step];
        if (!cell_of_frame[frame]) {
            order->frame_of_cell[order->cells++] = frame;
            cell_of_frame[frame] = order->cells;
        }
        order->cell_of_step[step] = cell_of_frame[frame] - 1;
    }
    free(cell_of_frame);
}

void cell_order_free(struct cell_order *order) {
    free(order->cell_of_step);
    free(order->frame_of_cell);
}
