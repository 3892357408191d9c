/* Lays the cells of one timeline, or of one of its tiles, out on pages. */
#pragma once

#include "picture/sheet/cell_order.h"
#include "picture/sheet/timeline_format.h"

/* A glyph has the shape of its page, so a page must have the shape of its frames. */
struct shape {
    int width, height; /* only their ratio counts */
    bool exact;        /* else the nearest in whole texels will do */
};

struct page_layout {
    /* Comes with the timing and the size of a frame. `entry_count` is that of the fullest page. */
    struct timeline_header header;
    struct shape shape;
    int page_width, page_height, cells_per_page;
};

/* Whether the cells fit when they are shared evenly among at most this many pages. */
bool page_layout_holds(struct page_layout layout, const struct cell_order *order, int pages);

/* No page holds more, even if its data takes only one row. */
int page_layout_most_cells(struct page_layout layout);

/* The fewest pages that hold them, or 0 if that is more than `most`. */
int page_layout_fewest(struct page_layout layout, const struct cell_order *order, int most);

/* Completes the layout with the smallest pages, given a number of them that holds the cells. */
void page_layout_fit(struct page_layout *layout, const struct cell_order *order, int pages);
