/* Chooses a timeline's frame size, colours and pages and, as a last resort, the frames to drop. */
#pragma once

#include "picture/sheet/paging.h"
#include "picture/sheet/selection.h"

struct timeline_plan {
    int shape_width, shape_height; /* of a frame, with any padding; only their ratio counts */
    enum fit fit;                  /* how the source goes into a frame */
    int full_height;               /* of a frame, if nothing had to be given up */
    struct timing timing;
    struct selection selection;
    struct reel reel;
    struct paging paging; /* no pages for a single frame that is a plain glyph */
};

/* `spec->height` is a number here. Errors go to the reader's diag. Free the plan whatever the result. */
bool timeline_plan_make(struct timeline_plan *plan, struct reader *reader, const struct sheet_spec *spec,
                        const struct playlist *playlist);

void timeline_plan_free(struct timeline_plan *plan);
