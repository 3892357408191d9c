#include "picture/sheet/cell_order.h"

#include "base/util/memory.h"

void cell_order_init(struct cell_order *order, int steps) {
    *order = (struct cell_order){steps, 0, mem_alloc((size_t)steps, sizeof(int)),
                                 mem_alloc((size_t)steps, sizeof(int))};
}

void cell_order_set(struct cell_order *order, const int *frame_of_step, const uint64_t *hashes) {
    size_t size = 2;
    while (size < 2 * (size_t)order->steps)
        size *= 2;
    struct {
        uint64_t key;
        int cell; /* from 1 */
    } *slots = mem_alloc(size, sizeof *slots);
    order->cells = 0;
    for (int step = 0; step < order->steps; step++) {
        uint64_t key = hashes ? hashes[step] : (uint64_t)frame_of_step[step];
        size_t at = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 40) & (size - 1);
        while (slots[at].cell && slots[at].key != key)
            at = (at + 1) & (size - 1);
        if (!slots[at].cell) {
            order->frame_of_cell[order->cells++] = frame_of_step[step];
            slots[at].key = key;
            slots[at].cell = order->cells;
        }
        order->cell_of_step[step] = slots[at].cell - 1;
    }
    free(slots);
}

struct cell_order cell_order_copy(const struct cell_order *order) {
    size_t size = (size_t)order->steps * sizeof(int);
    return (struct cell_order){order->steps, order->cells, mem_copy(order->cell_of_step, size),
                               mem_copy(order->frame_of_cell, size)};
}

void cell_order_free(struct cell_order *order) {
    free(order->cell_of_step);
    free(order->frame_of_cell);
}
