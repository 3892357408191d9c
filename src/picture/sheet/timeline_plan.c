/* What does not fit is given up in this order: colours that nobody would miss, then glyphs up to `pages`,
 * then size down to a floor, and then frames. */
#include "picture/sheet/timeline_plan.h"

#include "base/util/numbers.h"
#include "picture/clip/grid_pixel.h"

#include <math.h>

/* Thinner sources are padded to these shapes. */
#define WIDEST 1024
#define TALLEST 16

#define WIDEST_FRAME 16384
#define PIXELS_TO_A_UNIT 4 /* at full size: one to a screen pixel at GUI scale 4 */
#define SMALL_FRAME 22     /* pixels high */

/* Five times what all pages hold if nothing repeats. More is not worth the memory to try. */
#define MOST_PIXELS_LOADED (64 << 20)

/* Taking a bit from each pixel saves less than this factor. */
#define MOST_GAIN_OF_FEWER_COLORS 1.7

struct planner {
    struct timeline_plan *plan;
    const struct sheet_spec *spec;
    struct clip *clip;
    int most_pages;
    int *loaded; /* for each step, the frame of the source that is decoded for it */
    bool is_effect;
};

static struct timing timing_of(const struct playlist *playlist) {
    uint64_t unit = playlist->steps[0].delay_us;
    for (int i = 1; i < playlist->count; i++)
        unit = common_divisor(playlist->steps[i].delay_us, unit);
    uint64_t units = (uint64_t)playlist->loop_us / unit;
    int duration = units < TIMELINE_MOST_DURATION ? (int)units : TIMELINE_MOST_DURATION;
    int *starts = mem_alloc((size_t)playlist->count, sizeof *starts);
    for (int i = 0; i < playlist->count; i++)
        starts[i] = min_int((int)lround(playlist_start_of(playlist, i) * duration), duration - 1);
    return (struct timing){max_int(scale_rounded(GAME_TIME_US, 1, playlist->loop_us), 1), duration, starts};
}

static void choose_shape(struct timeline_plan *plan, const struct outline *source, enum fit fit) {
    int width = source->width, height = source->height;
    plan->fit = fit;
    if (fit != FIT_CONTAIN) {
        plan->shape_width = plan->shape_height = fit == FIT_COVER ? min_int(width, height) : height;
        return;
    }
    plan->shape_width = max_int(width, divide_up(height, TALLEST));
    plan->shape_height = max_int(height, divide_up(width, WIDEST));
    /* A frame's width is rounded, which must not leave a margin. */
    if (plan->shape_width == width && plan->shape_height == height)
        plan->fit = FIT_STRETCH;
}

static struct picture_shape picture_at(const struct planner *self, int frame_height) {
    const struct timeline_plan *plan = self->plan;
    int width = max_int(scale_rounded(frame_height, plan->shape_width, plan->shape_height), 1);
    /* The advance follows the source's own shape, so that it is the same at every `size`. */
    return (struct picture_shape){width, frame_height, self->spec->height,
                                  glyph_advance(plan->shape_width, plan->shape_height, self->spec->height),
                                  self->is_effect};
}

static bool is_loadable(const struct planner *self, int frame_height) {
    return (int64_t)picture_at(self, frame_height).frame_width * frame_height *
               self->plan->selection.order.cells <=
           MOST_PIXELS_LOADED;
}

struct loading {
    const struct planner *planner;
    int frame_height;
};

static bool loads(void *context) {
    const struct loading *loading = context;
    return is_loadable(loading->planner, loading->frame_height);
}

/* Decodes the frames at this height, and selects them all. */
static bool load(struct planner *self, int frame_height) {
    struct timeline_plan *plan = self->plan;
    struct selection *selection = &plan->selection;
    int steps = selection->playlist->count;
    selection_match(selection, selection->asked);
    if (!is_loadable(self, frame_height))
        selection_thin_to_fit(selection, loads, &(struct loading){self, frame_height});
    for (int step = 0; step < steps; step++)
        self->loaded[step] = cell_order_frame(&selection->order, step);
    paging_free(&plan->paging);
    reel_free(&plan->reel);
    struct clip_plan frames = {picture_at(self, frame_height).frame_width, frame_height, plan->fit,
                               self->loaded, steps};
    if (!reel_load(&plan->reel, self->clip, &frames, selection->source_frames))
        return false;
    int *first_equal = mem_alloc((size_t)steps, sizeof *first_equal);
    for (int step = 0; step < steps; step++)
        first_equal[step] = plan->reel.first_source[plan->reel.number_of[self->loaded[step]]];
    selection_match(selection, first_equal);
    free(first_equal);
    return true;
}

static bool fits(void *context) {
    const struct planner *self = context;
    return paging_fit(&self->plan->paging, &self->plan->selection.order, self->most_pages);
}

static bool fits_painted(struct planner *self, struct paint paint) {
    struct timeline_plan *plan = self->plan;
    plan->reel.paint = paint;
    paging_start(&plan->paging, &plan->reel, picture_at(self, plan->reel.height), plan->timing);
    return fits(self);
}

/* Takes half the colours if that saves a page and is still fine. */
static bool fit_colors(struct planner *self) {
    struct timeline_plan *plan = self->plan;
    bool fit = fits_painted(self, paint_make(&plan->reel, self->spec->colors));
    struct paint finer = plan->reel.paint;
    struct paging with_finer = plan->paging;
    int pages = fit ? with_finer.page_count : self->most_pages + 1;
    if (!self->spec->colors || with_finer.need > (pages - 1) * MOST_GAIN_OF_FEWER_COLORS ||
        !paint_may_halve_colors(&finer))
        return fit;
    struct paint coarser = paint_make(&plan->reel, 1 << (timeline_array_of(1, finer.colors, true).bits - 1));
    plan->paging = (struct paging){0};
    if (paint_is_fine(&coarser) && fits_painted(self, coarser) && plan->paging.page_count < pages) {
        paging_free(&with_finer);
        paint_free(&finer);
        return true;
    }
    paging_free(&plan->paging);
    paint_free(&coarser);
    plan->paging = with_finer;
    plan->reel.paint = finer;
    return fit;
}

/* The greatest height up to `most` at which any one frame fits. */
static int surest_height(const struct planner *self, int most) {
    int low = 1, high = most;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        struct picture_shape picture = picture_at(self, middle);
        if (paging_holds_a_frame(&picture, self->spec->colors ? 1 : sizeof(union pixel), self->most_pages))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static bool refuse_size(const struct planner *self, int most, struct diag *diag) {
    int largest = surest_height(self, most);
    diag_error_at(diag, &(struct place){.key = "size"},
                  "a frame %d texels high does not fit a page of this shape; the largest `size` is %d",
                  self->spec->size, largest);
    diag_advise(diag, "size", "%d", largest);
    return false;
}

/* The height below which frames are dropped and do not shrink. A tall banner is still plain to see at one
 * pixel to a GUI unit. */
static int floor_height(const struct sheet_spec *spec, int full_height) {
    int least = min_int(2 * spec->height, max_int(spec->height, SMALL_FRAME));
    return spec->size ? spec->size : min_int(full_height, least);
}

static bool is_plain(const struct planner *self) {
    const struct reel *reel = &self->plan->reel;
    const struct selection *selection = &self->plan->selection;
    return selection->source_frames == 1 && selection->playlist->count == 1 &&
           max_int(reel->width, reel->height) <= LARGEST_GLYPH;
}

static bool search(struct planner *self, int largest, struct diag *diag) {
    struct timeline_plan *plan = self->plan;
    int height = plan->full_height, least = floor_height(self->spec, height);
    while (height > least && !is_loadable(self, height))
        height--;
    while (load(self, height)) {
        if (is_plain(self)) {
            plan->reel.paint = paint_make(&plan->reel, self->spec->colors);
            return true;
        }
        if (fit_colors(self))
            return true;
        if (height > least) {
            /* The room that frames take goes roughly with their area. */
            int estimate = (int)(height * sqrt(self->most_pages / plan->paging.need));
            height = clamp_int(estimate, least, height - 1);
            continue;
        }
        selection_thin_to_fit(&plan->selection, fits, self);
        if (fits(self))
            return true;
        if (self->spec->size)
            return refuse_size(self, min_int(largest, height - 1), diag);
        height = least = surest_height(self, height - 1);
    }
    return false;
}

bool timeline_plan_make(struct timeline_plan *plan, struct reader *reader, const struct sheet_spec *spec,
                        const struct playlist *playlist) {
    *plan = (struct timeline_plan){.timing = timing_of(playlist)};
    choose_shape(plan, &reader->outline, spec->fit);
    selection_init(&plan->selection, playlist, reader->outline.frame_count);
    struct planner self = {plan,
                           spec,
                           clip_new(reader, spec->filter, spec->flip),
                           spec->pages == PAGES_AUTO ? MAX_PAGES : spec->pages,
                           mem_alloc((size_t)playlist->count, sizeof(int)),
                           reader->outline.starts_with_still};
    int64_t widest = (int64_t)WIDEST_FRAME * plan->shape_height / plan->shape_width;
    int largest = min_int(max_int(LARGEST_GLYPH, spec->height), (int)widest);
    plan->full_height = spec->size
                            ? spec->size
                            : min_int(min_int(plan->shape_height, PIXELS_TO_A_UNIT * spec->height), largest);
    bool ok = spec->size > largest ? refuse_size(&self, largest, reader->diag)
                                   : search(&self, largest, reader->diag);
    /* A step whose frame was never decoded has lost it, whatever it shows in its place. */
    for (int step = 0; ok && step < playlist->count; step++)
        if (self.loaded[step] != plan->selection.asked[step])
            plan->selection.first_equal[step] = plan->selection.asked[step];
    clip_free(self.clip);
    free(self.loaded);
    return ok;
}

void timeline_plan_free(struct timeline_plan *plan) {
    paging_free(&plan->paging);
    reel_free(&plan->reel);
    selection_free(&plan->selection);
    free((void *)plan->timing.starts);
}
