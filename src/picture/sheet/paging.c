/* There are four ways to store frames, from the one that zips best to the one that takes least room: rows as
 * they are or shared blocks, each with numbers in whole bytes or in the fewest bits. Each way is tried by
 * filling one page after another, and the first that needs the fewest pages wins. */
#include "picture/sheet/paging.h"

#include "base/util/numbers.h"
#include "picture/sheet/still.h"

#include <math.h>
#include <string.h>

/* The best all-round sizes, measured on real emoji. A block's row is one texel. */
#define BLOCK_WIDTH 3
#define BLOCK_HEIGHT 4
#define GROUP_WIDTH 4
#define GROUP_HEIGHT 2

/* Blocks zip worse than rows, unless they save at least this factor of video memory. */
#define WORTH_SHARING 5

/* What a single frame may take of a page, which also needs a palette and entries. */
#define FRAME_SHARE_PERCENT 90

enum { WAY_ROWS, WAY_BLOCKS, WAY_TIGHT_ROWS, WAY_TIGHT_BLOCKS, WAY_COUNT };

static const struct mosaic_style styles[WAY_COUNT] = {
    {0, 0, false}, {GROUP_WIDTH, GROUP_HEIGHT, false}, {0, 0, true}, {GROUP_WIDTH, GROUP_HEIGHT, true}};

static int largest_room(const struct picture_shape *picture) {
    struct glyph_shape largest = glyph_shape_for(picture, LARGEST_GLYPH * LARGEST_GLYPH, 0);
    return glyph_shape_room(&largest);
}

/* Rows of whole texels repeat byte for byte, so that deflate finds them. */
static int padded_width(int frame_width) {
    return divide_up(frame_width, BLOCK_WIDTH) * BLOCK_WIDTH;
}

/* The bands that a frame needs if nothing in it repeats; 0 if they are too many. */
static int bands_for(const struct picture_shape *picture, int value_size, int room) {
    int rows =
        room * FRAME_SHARE_PERCENT / 100 / (padded_width(picture->frame_width) / BLOCK_WIDTH * value_size);
    int bands = rows ? divide_up(picture->frame_height, rows) : 0;
    return bands <= MAX_PAGES ? bands : 0;
}

bool paging_holds_a_frame(const struct picture_shape *picture, int value_size, int pages) {
    int bands = bands_for(picture, value_size, largest_room(picture));
    return bands && bands <= pages;
}

static void cut_bands(struct paging *paging, int count) {
    const struct reel *reel = paging->reel;
    paging->band_count = count;
    paging->cuts = mem_alloc(2 * (size_t)count, sizeof *paging->cuts);
    for (int i = 0; i < count; i++) {
        int top = reel->height * i / count;
        struct rect band = {0, top, reel->width, reel->height * (i + 1) / count - top};
        blocks_cut(&paging->cuts[i], reel, band, padded_width(reel->width), 1);
        blocks_cut(&paging->cuts[count + i], reel, band, BLOCK_WIDTH, BLOCK_HEIGHT);
    }
}

static bool holds_each_frame_whole(const struct paging *paging) {
    bool holds = true;
    for (int frame = 0; holds && frame < paging->reel->count; frame++) {
        struct mosaic mosaic;
        struct timeline_page page = {.frames = 1};
        mosaic_start(&mosaic, &paging->cuts[1], styles[WAY_TIGHT_BLOCKS]);
        mosaic_add(&mosaic, frame);
        mosaic_measure(&mosaic, page.arrays);
        holds = timeline_words(&page) <= paging->room * FRAME_SHARE_PERCENT / 100;
        mosaic_free(&mosaic);
    }
    return holds;
}

void paging_start(struct paging *paging, const struct reel *reel, struct picture_shape picture,
                  struct timing timing) {
    *paging = (struct paging){reel, picture, timing, .room = largest_room(&picture)};
    int bands = bands_for(&picture, reel->paint.value_size, paging->room);
    cut_bands(paging, 1);
    if (bands != 1 && !holds_each_frame_whole(paging)) {
        paging_free(paging);
        cut_bands(paging, bands);
    }
}

static int frame_of(const struct paging *paging, const struct cell_order *order, int cell) {
    return paging->reel->number_of[order->frame_of_cell[cell]];
}

static void measure_entries(struct timeline_page *page, int entries, int duration, int steps, bool tight) {
    page->entries = entries;
    page->arrays[ARRAY_STARTS] = timeline_array_of(entries, duration, tight);
    page->arrays[ARRAY_STEPS] = timeline_array_of(entries, steps, tight);
    page->arrays[ARRAY_FRAMES] = timeline_array_of(entries, page->frames + 1, tight);
}

/* One try at storing an order's cells. */
struct attempt {
    const struct cell_order *order;
    const int *runs; /* for each cell, how often it comes on; and then that of all cells */
    struct mosaic_style style;
    struct page_plan pages[MAX_PAGES];
    int page_count;
    int64_t words, cells; /* that those pages hold */
    bool fits;
};

/* Adds a page with as many cells as fit from `first` on. Returns how many those are. */
static int fill_page(const struct paging *paging, struct attempt *attempt, const struct blocks *blocks,
                     int first) {
    const struct cell_order *order = attempt->order;
    struct mosaic mosaic;
    mosaic_start(&mosaic, blocks, attempt->style);
    int count = 0, words = 0;
    for (int runs = 0; first + count < order->cells; count++) {
        mosaic_add(&mosaic, frame_of(paging, order, first + count));
        runs += attempt->runs[first + count];
        struct timeline_page page = {.frames = mosaic.frames};
        mosaic_measure(&mosaic, page.arrays);
        /* At worst, an entry that hides the page stands before and after each of its own. */
        measure_entries(&page, min_int(2 * runs + 1, attempt->runs[order->cells]), paging->timing.duration,
                        order->steps, attempt->style.tight);
        if (timeline_words(&page) > paging->room)
            break;
        words = timeline_words(&page);
    }
    mosaic_free(&mosaic);
    attempt->pages[attempt->page_count++] = (struct page_plan){blocks, first, count};
    attempt->words += words;
    attempt->cells += count;
    return count;
}

static void fill_pages(const struct paging *paging, struct attempt *attempt, int most_pages) {
    const struct blocks *bands = paging->cuts + (attempt->style.group_width ? paging->band_count : 0);
    attempt->fits = paging->band_count;
    for (int band = 0; band < paging->band_count; band++) {
        for (int first = 0; attempt->fits && first < attempt->order->cells;) {
            int count =
                attempt->page_count < most_pages ? fill_page(paging, attempt, &bands[band], first) : 0;
            attempt->fits = count;
            first += count;
        }
    }
}

static int *count_runs(const struct cell_order *order) {
    int *runs = mem_alloc((size_t)order->cells + 1, sizeof *runs);
    for (int step = 0; step < order->steps; step++) {
        bool starts = !step || order->cell_of_step[step] != order->cell_of_step[step - 1];
        runs[order->cell_of_step[step]] += starts;
        runs[order->cells] += starts;
    }
    return runs;
}

bool paging_fit(struct paging *paging, const struct cell_order *order, int most_pages) {
    int *runs = count_runs(order);
    int64_t best_words = 0;
    paging->page_count = 0;
    paging->need = INFINITY;
    for (int way = 0; way < WAY_COUNT && !(way > WAY_BLOCKS && paging->page_count == 1); way++) {
        struct attempt attempt = {order, runs, .style = styles[way]};
        fill_pages(paging, &attempt, paging->page_count ? paging->page_count : most_pages);
        double used = attempt.fits ? (double)attempt.words / paging->room : attempt.page_count;
        if (attempt.cells)
            paging->need =
                fmin(paging->need, used * order->cells * paging->band_count / (double)attempt.cells);
        if (attempt.fits && (!paging->page_count || attempt.page_count < paging->page_count ||
                             attempt.words * WORTH_SHARING < best_words)) {
            paging->style = attempt.style;
            paging->page_count = attempt.page_count;
            memcpy(paging->pages, attempt.pages, sizeof attempt.pages);
            best_words = attempt.words;
        }
    }
    free(runs);
    return paging->page_count;
}

/* A page has an entry for each step at which what it shows changes. */
static void list_entries(struct timeline_page *page, const struct paging *paging,
                         const struct cell_order *order, struct arena *arena) {
    const struct page_plan *plan = &paging->pages[page->number];
    uint32_t *starts = arena_alloc(arena, 3 * (size_t)order->steps, sizeof *starts);
    uint32_t *steps = starts + order->steps, *frames = steps + order->steps;
    int count = 0;
    for (int step = 0; step < order->steps; step++) {
        int cell = order->cell_of_step[step] - plan->first;
        uint32_t frame = cell >= 0 && cell < plan->count ? (uint32_t)cell + 1 : 0;
        if (count && frame == frames[count - 1])
            continue;
        starts[count] = (uint32_t)paging->timing.starts[step];
        steps[count] = (uint32_t)step;
        frames[count++] = frame;
    }
    measure_entries(page, count, page->duration, page->steps, paging->style.tight);
    page->arrays[ARRAY_STARTS].items = starts;
    page->arrays[ARRAY_STEPS].items = steps;
    page->arrays[ARRAY_FRAMES].items = frames;
}

struct image paging_draw(const struct paging *paging, const struct cell_order *order, int number,
                         const struct image *still, struct glyph_shape *shape) {
    const struct page_plan *plan = &paging->pages[number];
    struct arena arena = {0};
    struct mosaic mosaic;
    mosaic_start(&mosaic, plan->blocks, paging->style);
    for (int cell = plan->first; cell < plan->first + plan->count; cell++)
        mosaic_add(&mosaic, frame_of(paging, order, cell));
    struct timeline_page page = {.loops = paging->timing.loops,
                                 .duration = paging->timing.duration,
                                 .steps = order->steps,
                                 .number = number,
                                 .page_count = paging->page_count};
    mosaic_describe(&mosaic, &page, &arena);
    list_entries(&page, paging, order, &arena);
    *shape = page.shape = glyph_shape_for(&paging->picture, timeline_words(&page), TIMELINE_LEAST_WIDTH);
    page.scale = scale_rounded((int64_t)shape->provider_height * page.frame_height, TIMELINE_SCALE_UNIT,
                               (int64_t)shape->height * paging->picture.height);
    struct image sized =
        still ? still_resize(still, shape->still_width, shape->still_height) : (struct image){0};
    struct image image = timeline_write(&page, still ? &sized : NULL);
    image_free(&sized);
    mosaic_free(&mosaic);
    arena_free(&arena);
    return image;
}

void paging_free(struct paging *paging) {
    for (int i = 0; i < 2 * paging->band_count; i++)
        blocks_free(&paging->cuts[i]);
    free(paging->cuts);
    paging->cuts = NULL;
    paging->band_count = 0;
}
