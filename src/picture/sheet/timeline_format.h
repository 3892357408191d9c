/* The data pixels of a timeline page. docs/sheet-formats.md describes them; shaders/packgen.glsl reads them.
 */
#pragma once

#include "base/util/image.h"

#define TIMELINE_FORMAT 1
#define TIMELINE_DATA_COLORS 17
#define TIMELINE_LEAST_WIDTH 10
#define TIMELINE_MOST_SIDE 256
#define TIMELINE_MOST_DURATION 0xFFFFF /* what a shader's floats can still tell apart */

struct timeline_header {
    int format;
    int time_digits, step_digits, cell_digits; /* of each entry's three numbers */
    int frame_width, frame_height, columns;
    int data_rows; /* above the cells; one more lies at the bottom */
    int loops;     /* in 1200 s */
    int duration;  /* of a loop, in the entries' unit of time */
    int steps, entry_count;
    int page, page_count;
};

/* From this moment and step on, the page shows `cell`, counted from 1, or nothing for 0. */
struct timeline_entry {
    int start, step, cell;
};

/* How many hex digits hold every number up to `most`. */
int timeline_digits_for(int most);

/* The rows that the header and its entries take on a page of this width. */
int timeline_data_rows(const struct timeline_header *header, int page_width);

/* Where a cell, counted from 0, lies. */
struct rect timeline_cell_rect(const struct timeline_header *header, int cell);

void timeline_write(const struct image *page, const struct timeline_header *header,
                    const struct timeline_entry *entries);

/* Whether any corner has the mark, so that the picture is or was a timeline page. */
bool timeline_is_marked(const struct image *page);

/* Checks all that the shader relies on. Returns NULL, or what is wrong. `*highest_cell` counts from 1. */
const char *timeline_read(const struct image *page, struct timeline_header *header, int *highest_cell);
