#include "picture/sheet/tiles.h"

#include "base/util/numbers.h"

#include <string.h>
#include <xxhash.h>

/* Columns are widened, within these bounds, until one search for cuts can look at no more steps than this. */
#define MOST_STEPS_SEARCHED (1 << 24)
#define WIDEST_COLUMN (TIMELINE_MOST_SIDE / 2)
#define WIDEST_COLUMN_SHAPE 16

/* The best way to cover the frame up to the left edge of a column. */
struct cut {
    int glyphs, tiles; /* no glyphs if there is none, but for the first */
    int64_t stored;    /* the width of all their cells together */
    int from, pages;   /* the last tile's first column, and its pages */
};

/* A frame is a row of columns, and a tile is a run of them. Columns are a whole number of GUI units wide, as
 * text can only shift by such, so tiles meet with no seam. Only the last may be narrower. */
struct tiler {
    struct timeline_plan *plan;
    struct selection *selection;
    int glyph_height;
    int column_width, columns;
    /* For each source frame and column edge, the sum of the hashes of the columns to its left. NULL to plan
     * for a picture that never changes. */
    uint64_t *sums;
    struct cut *cuts; /* for each column edge */
    struct cell_order order;
    int *frames;      /* that the steps show */
    uint64_t *hashes; /* of each step's part of one tile */
};

static int edge_of(const struct tiler *tiler, int column) {
    return min_int(column * tiler->column_width, tiler->plan->frame_width);
}

static uint64_t *sums_of(const struct tiler *tiler, int frame) {
    return tiler->sums + (size_t)frame * ((size_t)tiler->columns + 1);
}

static int64_t search_cost(const struct tiler *tiler, int column_width) {
    int width = tiler->plan->frame_width;
    return (int64_t)divide_up(width, column_width) *
           divide_up(min_int(width, TIMELINE_MOST_SIDE), column_width) * tiler->order.steps;
}

static void set_height(struct tiler *tiler, int height) {
    timeline_plan_set_height(tiler->plan, height);
    int least = height / (int)common_divisor((uint64_t)height, (uint64_t)tiler->glyph_height), width = least;
    int most = min_int(WIDEST_COLUMN, WIDEST_COLUMN_SHAPE * height);
    /* Square tiles fill pages best, so a column divides the height or is a multiple of it. */
    for (int next = width; next <= most && search_cost(tiler, width) > MOST_STEPS_SEARCHED; next += least)
        width = height % next == 0 || next % height == 0 ? next : width;
    tiler->column_width = width;
    tiler->columns = divide_up(tiler->plan->frame_width, width);
    free(tiler->sums);
    free(tiler->cuts);
    tiler->sums = NULL;
    tiler->cuts = mem_alloc((size_t)tiler->columns + 1, sizeof *tiler->cuts);
}

static void hash_columns(void *context, int frame, const struct image *image) {
    const struct tiler *tiler = context;
    uint64_t *sums = sums_of(tiler, frame);
    for (int y = 0; y < image->height; y++)
        for (int column = 0; column < tiler->columns; column++) {
            int x = edge_of(tiler, column);
            size_t size = (size_t)(edge_of(tiler, column + 1) - x) * sizeof(union pixel);
            uint64_t seed = y ? sums[column + 1] : (uint64_t)column * UINT64_C(0x9E3779B97F4A7C15);
            sums[column + 1] = XXH3_64bits_withSeed(image_row(image, y) + x, size, seed);
        }
    for (int column = 0; column < tiler->columns; column++)
        sums[column + 1] += sums[column];
}

static const struct cell_order *order_of(struct tiler *tiler, int from, int to, struct cell_order *order) {
    for (int step = 0; step < order->steps; step++) {
        const uint64_t *sums = sums_of(tiler, tiler->frames[step]);
        tiler->hashes[step] = sums[to] - sums[from];
    }
    cell_order_set(order, tiler->frames, tiler->hashes);
    return order;
}

static struct page_layout layout_of(const struct tiler *tiler, int from, int to, bool exact) {
    return timeline_plan_layout(tiler->plan, edge_of(tiler, to) - edge_of(tiler, from),
                                exact || to < tiler->columns);
}

static struct cut cut_with(const struct tiler *tiler, int from, int to, int pages, int cells) {
    struct cut before = tiler->cuts[from];
    int64_t width = edge_of(tiler, to) - edge_of(tiler, from);
    return (struct cut){before.glyphs + pages, before.tiles + 1, before.stored + width * cells, from, pages};
}

static bool is_better(struct cut cut, struct cut best) {
    if (!best.glyphs)
        return cut.glyphs <= MAX_PAGES;
    if (cut.glyphs != best.glyphs)
        return cut.glyphs < best.glyphs;
    return cut.tiles != best.tiles ? cut.tiles < best.tiles : cut.stored < best.stored;
}

/* The tile is known to have at least `cells` cells, which mostly rules it out with no look at its steps.
 * Returns what is known of that number afterwards. */
static int try_tile(struct tiler *tiler, int from, int to, bool exact, int cells) {
    struct page_layout layout = layout_of(tiler, from, to, exact);
    int room = page_layout_most_cells(layout);
    if (!room || !is_better(cut_with(tiler, from, to, divide_up(cells, room), cells), tiler->cuts[to]))
        return cells;
    const struct cell_order *order = tiler->sums ? order_of(tiler, from, to, &tiler->order) : ONE_CELL;
    int most = tiler->cuts[to].glyphs ? tiler->cuts[to].glyphs : MAX_PAGES;
    int pages = page_layout_fewest(layout, order, most - tiler->cuts[from].glyphs);
    struct cut cut = cut_with(tiler, from, to, pages, order->cells);
    if (pages && is_better(cut, tiler->cuts[to]))
        tiler->cuts[to] = cut;
    return order->cells;
}

/* Finds the cuts that give the fewest glyphs, then the fewest tiles, and then the fewest texels to store.
 * False if there are too many glyphs. */
static bool search_cuts(struct tiler *tiler, bool exact) {
    for (int step = 0; step < tiler->order.steps; step++)
        tiler->frames[step] = cell_order_frame(&tiler->selection->order, step);
    for (int to = 1; to <= tiler->columns; to++) {
        tiler->cuts[to] = (struct cut){0};
        int first = divide_up(max_int(edge_of(tiler, to) - TIMELINE_MOST_SIDE, 0), tiler->column_width);
        /* A wider tile never has fewer cells. */
        for (int from = to - 1, cells = 1; from >= first; from--)
            if (from == 0 || tiler->cuts[from].glyphs)
                cells = try_tile(tiler, from, to, exact, cells);
    }
    return tiler->cuts[tiler->columns].glyphs;
}

static bool fits(void *tiler) {
    return search_cuts(tiler, false);
}

static int largest_height(struct tiler *tiler, int most) {
    for (int height = min_int(most, TIMELINE_MOST_SIDE);; height--) {
        set_height(tiler, height);
        if (height == 1 || fits(tiler))
            return height;
    }
}

/* Resizes and hashes every frame. False after an error. */
static bool survey(struct tiler *tiler, struct clip *clip, int height) {
    set_height(tiler, height);
    struct selection *selection = tiler->selection;
    tiler->sums =
        mem_alloc((size_t)selection->source_frames, ((size_t)tiler->columns + 1) * sizeof *tiler->sums);
    int steps = tiler->order.steps;
    struct clip_plan all = timeline_plan_clip(tiler->plan, selection->asked, steps);
    if (!clip_visit(clip, &all, hash_columns, tiler))
        return false;
    memcpy(tiler->frames, selection->asked, (size_t)steps * sizeof(int));
    order_of(tiler, 0, tiler->columns, &tiler->order);
    for (int step = 0; step < tiler->order.steps; step++)
        tiler->frames[step] = cell_order_frame(&tiler->order, step);
    selection_match(selection, tiler->frames);
    return true;
}

/* Leaves the tiler at the greatest height that fits, or at `least`. Each try decodes the source. */
static bool shrink(struct tiler *tiler, struct clip *clip, int least) {
    int low = least, high = tiler->plan->full_height;
    for (int height = high; low < high;
         height = height == tiler->plan->full_height ? least : (low + high + 1) / 2) {
        if (!survey(tiler, clip, height))
            return false;
        if (fits(tiler))
            low = height;
        else
            high = height - 1;
    }
    return (tiler->sums && tiler->plan->frame_height == low) || survey(tiler, clip, low);
}

static void add_tiles(struct tiler *tiler, int to, bool exact) {
    struct cut cut = tiler->cuts[to];
    if (cut.from)
        add_tiles(tiler, cut.from, exact);
    struct cell_order order;
    cell_order_init(&order, tiler->order.steps);
    order_of(tiler, cut.from, to, &order);
    timeline_plan_add_tile(tiler->plan, edge_of(tiler, cut.from), layout_of(tiler, cut.from, to, exact),
                           order, cut.pages);
}

static bool plan_tiles(struct tiler *tiler, struct clip *clip, const struct sheet_spec *spec,
                       struct diag *diag) {
    struct timeline_plan *plan = tiler->plan;
    int largest =
        largest_height(tiler, spec->size ? spec->size : min_int(plan->shape.height, 4 * spec->height));
    int least = timeline_plan_limit_height(plan, spec, largest, diag);
    if (!least || !shrink(tiler, clip, least))
        return false;
    bool exact = plan->exact && search_cuts(tiler, true), whole = exact || fits(tiler);
    if (!whole)
        selection_thin_to_fit(tiler->selection, fits, tiler);
    if (!whole && !fits(tiler))
        return diag_error(diag, "no frame of this shape fits %d glyphs; crop it, or set `size`", MAX_PAGES);
    plan->pages_for_frames = whole ? tiler->cuts[tiler->columns].glyphs : 0;
    plan->pages_for_height = plan->frame_height == plan->full_height ? plan->pages_for_frames : 0;
    add_tiles(tiler, tiler->columns, exact);
    return true;
}

bool tiles_plan(struct timeline_plan *plan, struct selection *selection, struct clip *clip,
                const struct sheet_spec *spec, struct diag *diag) {
    int steps = selection->playlist->count;
    struct tiler tiler = {plan, selection, spec->height, .frames = mem_alloc((size_t)steps, sizeof(int)),
                          .hashes = mem_alloc((size_t)steps, sizeof(uint64_t))};
    cell_order_init(&tiler.order, steps);
    bool ok = plan_tiles(&tiler, clip, spec, diag);
    cell_order_free(&tiler.order);
    free(tiler.hashes);
    free(tiler.frames);
    free(tiler.cuts);
    free(tiler.sums);
    return ok;
}
