#include "picture/sheet/timeline_plan.h"

#include "base/util/numbers.h"
#include "picture/clip/grid_pixel.h"

/* A thinner page would have no room for its data, so thinner sources are padded to these shapes. */
#define WIDEST 32
#define WIDEST_IN_TILES 1024
#define TALLEST 16

#define SMALL_FRAME 22 /* texels high */

struct attempt {
    struct page_layout layout;
    const struct cell_order *order;
    int pages;
};

static struct timeline_header timing_of(const struct playlist *playlist) {
    uint64_t unit = playlist->steps[0].delay_us;
    for (int i = 1; i < playlist->count; i++)
        unit = common_divisor(playlist->steps[i].delay_us, unit);
    uint64_t duration = (uint64_t)playlist->loop_us / unit;
    struct timeline_header header = {
        .format = TIMELINE_FORMAT,
        .loops = max_int(scale_rounded(GAME_TIME_US, 1, playlist->loop_us), 1),
        .duration = duration < TIMELINE_MOST_DURATION ? (int)duration : TIMELINE_MOST_DURATION,
        .steps = playlist->count,
        .step_digits = timeline_digits_for(playlist->count - 1),
    };
    header.time_digits = timeline_digits_for(header.duration - 1);
    return header;
}

void timeline_plan_start(struct timeline_plan *plan, const struct outline *source,
                         const struct sheet_spec *spec, const struct playlist *playlist) {
    int width = source->width, height = source->height;
    *plan = (struct timeline_plan){.fit = spec->fit, .timing = timing_of(playlist)};
    if (spec->fit == FIT_CONTAIN) {
        plan->shape.width = max_int(width, divide_up(height, TALLEST));
        plan->shape.height =
            max_int(height, divide_up(width, spec->pages == PAGES_AUTO ? WIDEST_IN_TILES : WIDEST));
        /* A cell's width is rounded, and the page's shape undoes that, so an unpadded frame fills it. */
        if (plan->shape.width == width && plan->shape.height == height)
            plan->fit = FIT_STRETCH;
    } else {
        plan->shape.width = plan->shape.height = spec->fit == FIT_COVER ? min_int(width, height) : height;
    }
    plan->exact = plan->shape.height == spec->height;
}

void timeline_plan_set_height(struct timeline_plan *plan, int frame_height) {
    plan->frame_height = frame_height;
    plan->frame_width = max_int(scale_rounded(frame_height, plan->shape.width, plan->shape.height), 1);
}

struct page_layout timeline_plan_layout(const struct timeline_plan *plan, int width, bool exact) {
    struct page_layout layout = {plan->timing, .shape = {width, plan->frame_height, exact}};
    if (width == plan->frame_width && !exact)
        layout.shape = plan->shape;
    layout.header.frame_width = width;
    layout.header.frame_height = plan->frame_height;
    return layout;
}

void timeline_plan_add_tile(struct timeline_plan *plan, int x, struct page_layout layout,
                            struct cell_order order, int pages) {
    page_layout_fit(&layout, &order, pages);
    APPEND(plan->tiles, plan->tile_count, (struct tile){x, layout, order});
}

struct clip_plan timeline_plan_clip(const struct timeline_plan *plan, const int *frames, int count) {
    return (struct clip_plan){plan->frame_width, plan->frame_height, plan->fit, frames, count};
}

int timeline_plan_limit_height(struct timeline_plan *plan, const struct sheet_spec *spec, int largest,
                               struct diag *diag) {
    if (spec->size > largest) {
        diag_error_at(diag, &(struct place){.key = "size"},
                      "a frame %d texels high does not fit a page of this shape; the largest `size` is %d",
                      spec->size, largest);
        diag_advise(diag, "size", "%d", largest);
        return 0;
    }
    plan->full_height =
        spec->size ? spec->size : min_int(min_int(plan->shape.height, 4 * spec->height), largest);
    int least = 2 * spec->height;
    /* A tall banner is still plain to see at one texel to a GUI unit. */
    if (spec->pages == PAGES_AUTO && least > SMALL_FRAME)
        least = max_int(spec->height, SMALL_FRAME);
    return spec->size ? spec->size : min_int(plan->full_height, least);
}

static struct page_layout whole_at(struct timeline_plan *plan, int frame_height) {
    timeline_plan_set_height(plan, frame_height);
    return timeline_plan_layout(plan, plan->frame_width, false);
}

/* The greatest up to `most` that fits. A height of 1 fits one frame of any shape. */
static int greatest_height(struct timeline_plan *plan, int most, const struct cell_order *order, int pages) {
    int height = most;
    while (height > 1 && !page_layout_holds(whole_at(plan, height), order, pages))
        height--;
    return height;
}

static bool fits(void *context) {
    const struct attempt *attempt = context;
    return page_layout_holds(attempt->layout, attempt->order, attempt->pages);
}

bool timeline_plan_pages(struct timeline_plan *plan, struct selection *selection,
                         const struct sheet_spec *spec, struct diag *diag) {
    timeline_plan_free(plan);
    int largest = greatest_height(plan, TIMELINE_MOST_SIDE, ONE_CELL, 1);
    int least = timeline_plan_limit_height(plan, spec, largest, diag);
    if (!least)
        return false;
    const struct cell_order *order = &selection->order;
    plan->pages_for_height = page_layout_fewest(whole_at(plan, plan->full_height), order, MAX_PAGES);
    int needed = plan->pages_for_frames = page_layout_fewest(whole_at(plan, least), order, MAX_PAGES);
    int pages = needed && needed < spec->pages ? needed : spec->pages;
    if (pages != needed)
        selection_thin_to_fit(selection, fits, &(struct attempt){whole_at(plan, least), order, pages});
    /* The pages that are needed anyway may have room for larger frames. */
    int height = greatest_height(plan, plan->full_height, order, pages);
    timeline_plan_add_tile(plan, 0, whole_at(plan, height), cell_order_copy(order), pages);
    return true;
}

void timeline_plan_free(struct timeline_plan *plan) {
    for (int i = 0; i < plan->tile_count; i++)
        cell_order_free(&plan->tiles[i].order);
    free(plan->tiles);
    plan->tiles = NULL;
    plan->tile_count = 0;
}
