/* Chooses a timeline's frame size and pages and, as a last resort, the frames to drop. */
#pragma once

#include "sheet/selection.h"
#include "sheet/sheet.h"
#include "sheet/timeline_format.h"

struct timeline_plan {
    struct timeline_header header; /* all but `page`; `entry_count` is that of the fullest page */
    int page_width, page_height;
    int cells_per_page;
    enum fit fit;                                        /* how a frame goes into its cell */
    int full_height, pages_for_frames, pages_for_height; /* as in struct sheet_facts */
};

/* Thins the selection, which comes with every frame kept, if it must. False if `size` cannot fit. */
bool timeline_plan(struct timeline_plan *plan, struct selection *selection, const struct outline *source,
                   const struct sheet_spec *spec, struct diag *diag);
