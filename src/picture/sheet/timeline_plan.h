/* Chooses a timeline's frame size and pages and, as a last resort, the frames to drop. */
#pragma once

#include "base/util/limits.h"
#include "picture/clip/clip.h"
#include "picture/sheet/page_layout.h"
#include "picture/sheet/selection.h"

/* A part of every frame, from top to bottom, that is played as a timeline of its own. */
struct tile {
    int x; /* of its left edge in a frame */
    struct page_layout layout;
    struct cell_order order;
};

struct timeline_plan {
    struct shape shape; /* of a frame, with any padding */
    enum fit fit;       /* how the source goes into a frame */
    bool exact;         /* a texel is a GUI unit, so frames should keep their very width */
    struct timeline_header timing;
    int frame_width, frame_height;
    int full_height, pages_for_frames, pages_for_height; /* as in struct sheet_facts */
    struct tile *tiles;
    int tile_count;
};

/* Sets the shape, the fit and the timing. `spec->height` is a number here and below. */
void timeline_plan_start(struct timeline_plan *plan, const struct outline *source,
                         const struct sheet_spec *spec, const struct playlist *playlist);

void timeline_plan_set_height(struct timeline_plan *plan, int frame_height);

/* A layout that is ready for page_layout_fit, of a tile this wide or of the whole frame. */
struct page_layout timeline_plan_layout(const struct timeline_plan *plan, int width, bool exact);

/* Appends a tile, which takes over the order. The pages must hold its cells. */
void timeline_plan_add_tile(struct timeline_plan *plan, int x, struct page_layout layout,
                            struct cell_order order, int pages);

/* Asks a clip for these frames at the plan's size. */
struct clip_plan timeline_plan_clip(const struct timeline_plan *plan, const int *frames, int count);

/* Given the largest frame that fits at all, sets `full_height`, and returns the height below which frames are
 * dropped rather than shrunk. 0, with an error, if `size` is too large. */
int timeline_plan_limit_height(struct timeline_plan *plan, const struct sheet_spec *spec, int largest,
                               struct diag *diag);

/* Plans one tile of at most `spec->pages` pages, in place of any earlier ones. Thins the selection if it
 * must. False if `size` cannot fit. */
bool timeline_plan_pages(struct timeline_plan *plan, struct selection *selection,
                         const struct sheet_spec *spec, struct diag *diag);

void timeline_plan_free(struct timeline_plan *plan);
