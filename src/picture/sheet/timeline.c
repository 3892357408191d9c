#include "picture/sheet/timeline.h"

#include "base/util/numbers.h"
#include "picture/clip/grid_pixel.h"
#include "picture/codec/png_encode.h"
#include "picture/sheet/quantize.h"
#include "picture/sheet/still.h"
#include "picture/sheet/tiles.h"

#include <string.h>

/* The pages of every tile, in the order of the glyphs. */
struct canvas {
    const struct timeline_plan *plan;
    struct image pages[MAX_PAGES];
    int source_frames;
    int *cells; /* for each tile and source frame: its cell, from 1, or 0 */
};

static struct image cell_view(const struct image *pages, const struct page_layout *layout, int cell) {
    return image_view(&pages[cell / layout->cells_per_page],
                      timeline_cell_rect(&layout->header, cell % layout->cells_per_page));
}

static void paste_frame(void *context, int frame, const struct image *image) {
    const struct canvas *canvas = context;
    const struct image *pages = canvas->pages;
    for (int i = 0; i < canvas->plan->tile_count; i++) {
        const struct tile *tile = &canvas->plan->tiles[i];
        int cell = canvas->cells[i * canvas->source_frames + frame];
        if (cell) {
            struct image to = cell_view(pages, &tile->layout, cell - 1);
            struct image from = image_view(image, (struct rect){tile->x, 0, to.width, to.height});
            image_paste(&to, 0, 0, &from);
        }
        pages += tile->layout.header.page_count;
    }
}

static double start_of(const struct playlist *playlist, int step) {
    return (double)playlist->steps[step].start_us / (double)playlist->loop_us;
}

/* A page's table has an entry for each step at which what it shows changes. */
static void write_data(const struct image *image, int page, const struct tile *tile,
                       const struct playlist *playlist) {
    struct timeline_header header = tile->layout.header;
    struct timeline_entry *entries = mem_alloc((size_t)playlist->count, sizeof *entries);
    header.page = page;
    header.entry_count = 0;
    for (int step = 0; step < playlist->count; step++) {
        int cell = tile->order.cell_of_step[step], per_page = tile->layout.cells_per_page;
        int shown = cell / per_page == page ? cell % per_page + 1 : 0;
        if (step > 0 && shown == entries[header.entry_count - 1].cell)
            continue;
        int start = min_int((int)(start_of(playlist, step) * header.duration + 0.5), header.duration - 1);
        entries[header.entry_count++] = (struct timeline_entry){start, step, shown};
    }
    timeline_write(image, &header, entries);
    free(entries);
}

static void add_pages(struct sheet *sheet, struct canvas *canvas) {
    for (int i = 0; i < canvas->plan->tile_count; i++) {
        const struct tile *tile = &canvas->plan->tiles[i];
        const struct page_layout *layout = &tile->layout;
        for (int cell = 0; cell < tile->order.cells; cell++)
            canvas->cells[i * canvas->source_frames + tile->order.frame_of_cell[cell]] = cell + 1;
        for (int page = 0; page < layout->header.page_count; page++) {
            canvas->pages[sheet->facts.pages] = image_new(layout->page_width, layout->page_height);
            sheet_add_glyph(sheet, page, layout->page_width, layout->page_height);
        }
    }
}

/* `pages: auto` makes many pages, where the hardest level would take half of the build to save 3%. */
static enum png_effort effort_for(const struct sheet_spec *spec) {
    return !spec->colors ? PNG_USUAL : spec->pages == PAGES_AUTO ? PNG_HARD : PNG_HARDEST;
}

static void encode_pages(struct sheet *sheet, const struct canvas *canvas, const struct playlist *playlist,
                         const struct sheet_spec *spec) {
    if (spec->colors)
        quantize(canvas->pages, sheet->facts.pages, spec->colors - TIMELINE_DATA_COLORS - 1);
    for (int i = 0; i < sheet->facts.pages; i++) {
        struct sheet_glyph *glyph = &sheet->glyphs[i];
        const struct tile *tile = &canvas->plan->tiles[glyph->tile];
        if (glyph->page == 0) {
            struct image first = cell_view(&canvas->pages[i], &tile->layout, 0);
            still_make(glyph, tile->layout.header.page_count, &first, sheet->facts.height);
        }
        write_data(&canvas->pages[i], glyph->page, tile, playlist);
        png_encode_with(&canvas->pages[i], effort_for(spec), &glyph->png);
    }
}

static bool draw(struct sheet *sheet, struct clip *clip, const struct timeline_plan *plan,
                 const struct selection *selection, const struct sheet_spec *spec) {
    struct canvas canvas = {plan, .source_frames = selection->source_frames};
    canvas.cells = mem_alloc((size_t)plan->tile_count * (size_t)canvas.source_frames, sizeof *canvas.cells);
    add_pages(sheet, &canvas);
    struct clip_plan frames =
        spec->pages == PAGES_AUTO
            ? timeline_plan_clip(plan, selection->asked, selection->order.steps)
            : timeline_plan_clip(plan, selection->order.frame_of_cell, selection->order.cells);
    bool ok = clip_visit(clip, &frames, paste_frame, &canvas);
    if (ok)
        encode_pages(sheet, &canvas, selection->playlist, spec);
    for (int i = 0; i < sheet->facts.pages; i++)
        image_free(&canvas.pages[i]);
    free(canvas.cells);
    return ok;
}

static void note_facts(struct sheet *sheet, const struct timeline_plan *plan,
                       const struct selection *selection) {
    struct sheet_facts *facts = &sheet->facts;
    facts->loop_us = GAME_TIME_US / plan->timing.loops;
    facts->steps = plan->timing.steps;
    facts->frames = selection->order.cells;
    facts->dropped_frames = selection_dropped_frames(selection);
    facts->frame_width = plan->frame_width;
    facts->frame_height = plan->frame_height;
    facts->full_height = plan->full_height;
    facts->pages_for_frames = plan->pages_for_frames;
    facts->pages_for_height = plan->pages_for_height;
    for (int step = 0; step < facts->steps; step++) {
        facts->dropped_steps += !selection_shows_own_frame(selection, step);
        sheet_add_change(sheet, (struct sheet_change){step, cell_order_frame(&selection->order, step),
                                                      start_of(selection->playlist, step)});
    }
}

static void warn_of_pace(const struct sheet *sheet, struct diag *diag) {
    const struct sheet_facts *facts = &sheet->facts;
    if (sheet->change_count > 1 && sheet_is_off_pace(facts->loop_us, facts->source_loop_us))
        diag_warning_at(
            diag, &(struct place){.key = "delay"},
            "the loop of %d s plays in %d s, as a whole number of loops must fill the game's clock of "
            "1200 s; use `end` or `delay` for a length that divides 1200, or `mode: sprite`, which keeps any",
            scale_rounded(facts->source_loop_us, 1, 1000000), scale_rounded(facts->loop_us, 1, 1000000));
}

/* The frame size depends on how many frames are equal, which only decoding tells. Most often none are, so the
 * frames are resized for that case on the way. */
static bool plan_pages(struct timeline_plan *plan, struct selection *selection, struct clip *clip,
                       const struct sheet_spec *spec, struct diag *diag) {
    if (!timeline_plan_pages(plan, selection, spec, diag))
        return false;
    struct clip_plan likely =
        timeline_plan_clip(plan, selection->order.frame_of_cell, selection->order.cells);
    int *first_equal = clip_find_duplicates(clip, selection->playlist, &likely);
    bool ok = first_equal;
    if (ok &&
        memcmp(first_equal, selection->first_equal, (size_t)selection->playlist->count * sizeof(int)) != 0) {
        selection_match(selection, first_equal);
        ok = timeline_plan_pages(plan, selection, spec, diag);
    }
    free(first_equal);
    return ok;
}

bool timeline_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                   const struct playlist *playlist) {
    struct clip *clip = clip_new(reader, spec->filter, spec->flip);
    struct selection selection;
    struct timeline_plan plan;
    selection_init(&selection, playlist, reader->outline.frame_count);
    timeline_plan_start(&plan, &reader->outline, spec, playlist);
    bool ok =
        (spec->pages == PAGES_AUTO ? tiles_plan : plan_pages)(&plan, &selection, clip, spec, reader->diag);
    if (ok) {
        note_facts(sheet, &plan, &selection);
        warn_of_pace(sheet, reader->diag);
        ok = draw(sheet, clip, &plan, &selection, spec);
    }
    timeline_plan_free(&plan);
    selection_free(&selection);
    clip_free(clip);
    return ok;
}
