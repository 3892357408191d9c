#include "picture/sheet/sprite.h"

#include "base/util/numbers.h"
#include "picture/clip/clip.h"
#include "picture/codec/png_encode.h"
#include "picture/sheet/quantize.h"
#include "picture/sheet/selection.h"
#include "picture/sheet/still.h"

#define TICK_US 50000
#define USUAL_SIDE 32    /* a sprite is 8 GUI units a side, so this is exact at GUI scale 4 */
#define LARGEST_SIDE 256 /* of the glyph that stands in for it */

/* A column of square cells. */
struct strip {
    struct image image;
    int *cell_of_frame;
};

/* Rounding the running total, and not each delay, keeps the loop's length. */
static int tick_of(const struct playlist *playlist, int step) {
    int64_t time_us = step < playlist->count ? playlist->steps[step].start_us : playlist->loop_us;
    int tick = scale_rounded(time_us, 1, TICK_US);
    return step < playlist->count ? tick : max_int(tick, 1);
}

/* A step that is given no tick shows the frame of the next that has one, or else of the last. */
static void select_by_ticks(struct selection *selection) {
    const struct playlist *playlist = selection->playlist;
    int *frames = mem_alloc((size_t)playlist->count, sizeof *frames), done = 0;
    for (int step = 0; step < playlist->count; step++)
        while (done <= step && tick_of(playlist, step + 1) > tick_of(playlist, step))
            frames[done++] = selection->first_equal[step];
    for (; done < playlist->count; done++)
        frames[done] = frames[done - 1];
    cell_order_set(&selection->order, frames);
    free(frames);
}

static void write_mcmeta(struct sheet *sheet, const struct selection *selection, int side) {
    const struct playlist *playlist = selection->playlist;
    const struct cell_order *order = &selection->order;
    struct buffer *out = &sheet->sprite_mcmeta;
    int ticks = tick_of(playlist, playlist->count);
    buffer_format(out, "{\"animation\":{\"width\":%d,\"height\":%d,\"frames\":[", side, side);
    for (int step = 0, next = 0; step < playlist->count; step = next) {
        int cell = order->cell_of_step[step], start = tick_of(playlist, step);
        while (next < playlist->count && order->cell_of_step[next] == cell)
            next++;
        int time = tick_of(playlist, next) - start;
        buffer_add_string(out, step ? "," : "");
        if (time == 1)
            buffer_format(out, "%d", cell);
        else
            buffer_format(out, "{\"index\":%d,\"time\":%d}", cell, time);
        sheet_add_change(sheet,
                         (struct sheet_change){cell, order->frame_of_cell[cell], (double)start / ticks});
    }
    buffer_add_string(out, "]}}\n");
    sheet->facts.loop_us = (int64_t)ticks * TICK_US;
}

static void paste_frame(void *context, int frame, const struct image *image) {
    const struct strip *strip = context;
    image_paste(&strip->image, 0, strip->cell_of_frame[frame] * image->height, image);
}

static void encode(struct sheet *sheet, const struct image *strip, int colors) {
    if (colors)
        quantize(strip, 1, colors - 1);
    png_encode_with(strip, colors ? PNG_HARD : PNG_USUAL, &sheet->sprite);
    struct image first = image_view(strip, (struct rect){0, 0, strip->width, strip->width});
    still_encode_square(&first, &sheet_add_glyph(sheet, first.width, first.height, sheet->facts.height)->png);
}

static bool draw(struct sheet *sheet, struct clip *clip, const struct selection *selection,
                 const struct sheet_spec *spec, int side) {
    const struct cell_order *order = &selection->order;
    struct strip strip = {image_new(side, side * order->cells),
                          mem_alloc((size_t)selection->source_frames, sizeof(int))};
    for (int cell = 0; cell < order->cells; cell++)
        strip.cell_of_frame[order->frame_of_cell[cell]] = cell;
    bool ok = clip_visit(clip, &(struct clip_plan){side, side, spec->fit, order->frame_of_cell, order->cells},
                         paste_frame, &strip);
    if (ok)
        encode(sheet, &strip.image, spec->colors);
    free(strip.cell_of_frame);
    image_free(&strip.image);
    return ok;
}

static bool select_frames(struct selection *selection, struct clip *clip, enum fit fit, int side) {
    select_by_ticks(selection);
    struct clip_plan likely = {side, side, fit, selection->order.frame_of_cell, selection->order.cells};
    int *first_equal = clip_find_duplicates(clip, selection->playlist, &likely);
    if (!first_equal)
        return false;
    selection_match(selection, first_equal);
    select_by_ticks(selection);
    free(first_equal);
    return true;
}

static bool check_side(int side, int cells, struct diag *diag) {
    int largest = LARGEST_SIDE;
    while (largest * largest * cells > MAX_SPRITE_TEXELS)
        largest--;
    if (side <= largest)
        return true;
    diag_error_at(diag, &(struct place){.key = "size"},
                  "frames of %d texels are too large for this sprite; the largest `size` is %d", side,
                  largest);
    diag_advise(diag, "size", "%d", largest);
    return false;
}

bool sprite_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                 const struct playlist *playlist) {
    const struct outline *source = &reader->outline;
    int side = spec->size
                   ? spec->size
                   : min_int((spec->fit == FIT_COVER ? min_int : max_int)(source->width, source->height),
                             USUAL_SIDE);
    struct clip *clip = clip_new(reader, spec->filter, spec->flip);
    struct selection selection;
    selection_init(&selection, playlist, source->frame_count);
    bool ok = check_side(side, 1, reader->diag) && select_frames(&selection, clip, spec->fit, side) &&
              check_side(side, selection.order.cells, reader->diag) &&
              draw(sheet, clip, &selection, spec, side);
    if (ok) {
        struct sheet_facts *facts = &sheet->facts;
        facts->steps = facts->frames = selection.order.cells;
        facts->dropped_frames = selection_dropped_frames(&selection);
        facts->frame_width = facts->frame_height = facts->full_height = side;
        write_mcmeta(sheet, &selection, side);
    }
    selection_free(&selection);
    clip_free(clip);
    return ok;
}
