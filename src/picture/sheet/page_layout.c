#include "picture/sheet/page_layout.h"

#include "base/util/limits.h"
#include "base/util/numbers.h"

#include <assert.h>

static int most_entries(const struct cell_order *order, int cells_per_page) {
    int changes[MAX_PAGES] = {0}, most = 0;
    for (int step = 1; step < order->steps; step++) {
        int from = order->cell_of_step[step - 1], to = order->cell_of_step[step];
        if (from != to)
            most = max_int(most, ++changes[to / cells_per_page]);
        if (from / cells_per_page != to / cells_per_page)
            most = max_int(most, ++changes[from / cells_per_page]);
    }
    return most + 1;
}

static void share_out(struct page_layout *layout, const struct cell_order *order, int pages) {
    layout->cells_per_page = divide_up(order->cells, pages);
    layout->header.page_count = divide_up(order->cells, layout->cells_per_page);
    layout->header.cell_digits = timeline_digits_for(layout->cells_per_page);
    layout->header.entry_count = most_entries(order, layout->cells_per_page);
}

/* A page's size is given by its short side, which is a multiple of this. */
static int side_step(struct shape shape) {
    int divisor = (int)common_divisor((uint64_t)shape.width, (uint64_t)shape.height);
    return shape.exact ? min_int(shape.width, shape.height) / divisor : 1;
}

/* The last short side whose long side rounds to no more than the limit. */
static int largest_side(struct shape shape) {
    assert(shape.width > 0 && shape.height > 0);
    int64_t shorter = min_int(shape.width, shape.height), longer = max_int(shape.width, shape.height);
    int side = (int)(((2 * TIMELINE_MOST_SIDE + 1) * shorter - 1) / (2 * longer));
    return side - side % side_step(shape);
}

/* The long side follows from the short one, which keeps the shape truest. */
static void set_side(struct page_layout *layout, int side) {
    int wide = layout->shape.width, tall = layout->shape.height;
    layout->page_width = wide < tall ? side : scale_rounded(side, wide, tall);
    layout->page_height = wide < tall ? scale_rounded(side, tall, wide) : side;
    layout->header.columns = layout->page_width / layout->header.frame_width;
}

static int room_for_cells(const struct page_layout *layout, int data_rows) {
    return (layout->page_height - data_rows - 1) / layout->header.frame_height * layout->header.columns;
}

static bool holds_cells(struct page_layout *layout) {
    layout->header.data_rows = timeline_data_rows(&layout->header, layout->page_width);
    return layout->page_width >= TIMELINE_LEAST_WIDTH &&
           room_for_cells(layout, layout->header.data_rows) >= layout->cells_per_page;
}

/* Tries the sides from the largest down, until even a page with one row of data would be too small. */
static int search_sides(struct page_layout *layout, bool wants_smallest) {
    int found = 0, step = side_step(layout->shape);
    for (int side = largest_side(layout->shape); side > 0 && (wants_smallest || !found); side -= step) {
        set_side(layout, side);
        if (room_for_cells(layout, 1) < layout->cells_per_page)
            break;
        found = holds_cells(layout) ? side : found;
    }
    return found;
}

bool page_layout_holds(struct page_layout layout, const struct cell_order *order, int pages) {
    share_out(&layout, order, pages);
    return search_sides(&layout, false);
}

int page_layout_most_cells(struct page_layout layout) {
    set_side(&layout, largest_side(layout.shape));
    return max_int(room_for_cells(&layout, 1), 0);
}

int page_layout_fewest(struct page_layout layout, const struct cell_order *order, int most) {
    int room = page_layout_most_cells(layout);
    if (!room)
        return 0;
    for (int pages = divide_up(order->cells, room); pages <= min_int(most, order->cells); pages++)
        if (page_layout_holds(layout, order, pages))
            return pages;
    return 0;
}

void page_layout_fit(struct page_layout *layout, const struct cell_order *order, int pages) {
    share_out(layout, order, pages);
    set_side(layout, search_sides(layout, true));
    holds_cells(layout);
}
