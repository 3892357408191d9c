/* Reads timeline pages of format 1, which packs that were built earlier hold. docs/reference/sheet-formats.md
 * describes them. */
#pragma once

#include "picture/sheet/timeline_format.h"

struct format_1_page {
    int format;
    int time_digits, step_digits, cell_digits; /* of each entry's three numbers */
    int frame_width, frame_height, columns;
    int data_rows; /* above the cells; one more lies at the bottom */
    int loops;     /* in 1200 s */
    int duration;  /* of a loop, in the entries' unit of time */
    int steps, entry_count;
    int page, page_count;
    int frames; /* the highest cell that an entry shows */
};

/* Whether any corner has the mark, so that the picture is or was such a page. */
bool format_1_is_marked(const struct image *page);

/* Checks all that the shader relies on. */
enum timeline_damage format_1_read(const struct image *page, struct format_1_page *header);
