/* Shares a reel's frames among as few pages as will hold them, and draws those pages. */
#pragma once

#include "base/util/limits.h"
#include "picture/sheet/cell_order.h"
#include "picture/sheet/mosaic.h"

/* When each step starts. */
struct timing {
    int loops, duration; /* as in struct timeline_page */
    const int *starts;   /* in that unit */
};

/* Cells that follow each other, on one page. */
struct page_plan {
    const struct blocks *blocks;
    int first, count;
};

struct paging {
    const struct reel *reel;
    struct picture_shape picture;
    struct timing timing;
    int room;            /* for data in the largest glyph, in words */
    int band_count;      /* more than 1 if a frame is too large for a page; 0 if it is for all of them */
    struct blocks *cuts; /* of each band into rows, and then of each into small blocks */

    /* What paging_fit found. */
    struct mosaic_style style;
    struct page_plan pages[MAX_PAGES];
    int page_count;
    double need; /* how many pages everything takes, as an estimate if they were too many */
};

/* The reel must be painted, and stay as it is until paging_free. */
void paging_start(struct paging *paging, const struct reel *reel, struct picture_shape picture,
                  struct timing timing);

/* Whether the order's cells fit at most this many pages. Its frames are the source's. */
bool paging_fit(struct paging *paging, const struct cell_order *order, int most_pages);

/* Whether any frame of this shape is sure to fit this many pages. */
bool paging_holds_a_frame(const struct picture_shape *picture, int value_size, int pages);

/* Draws a page of the last fit into a new image. `still` is a frame, or NULL. */
struct image paging_draw(const struct paging *paging, const struct cell_order *order, int number,
                         const struct image *still, struct glyph_shape *shape);

void paging_free(struct paging *paging);
