#include "picture/sheet/timeline.h"

#include "base/util/numbers.h"
#include "picture/clip/grid_pixel.h"
#include "picture/codec/png_encode.h"
#include "picture/sheet/still.h"
#include "picture/sheet/timeline_plan.h"

static void add_plain_glyph(struct sheet *sheet, const struct image *picture) {
    struct sheet_glyph *glyph = sheet_add_glyph(sheet, picture->width, picture->height, sheet->facts.height);
    still_encode(picture, &glyph->png);
    sheet->facts.still_width = picture->width;
    sheet->facts.still_height = picture->height;
}

/* The last page has the still and the advance. The others move the pen by the 1 that every glyph does, so
 * what brings it back never depends on the emoji's size. */
static void add_pages(struct sheet *sheet, const struct timeline_plan *plan, const struct image *still) {
    for (int page = 0; page < plan->paging.page_count; page++) {
        bool is_last = page == plan->paging.page_count - 1;
        struct glyph_shape shape;
        struct image image =
            paging_draw(&plan->paging, &plan->selection.order, page, is_last ? still : NULL, &shape);
        struct sheet_glyph *glyph = sheet_add_glyph(sheet, shape.width, shape.height, shape.provider_height);
        glyph->advance = glyph_advance(is_last ? shape.still_width : 0, shape.height, shape.provider_height);
        png_encode(&image, &glyph->png);
        image_free(&image);
        sheet->facts.still_width = shape.still_width;
        sheet->facts.still_height = shape.still_height;
    }
}

static void note_facts(struct sheet *sheet, const struct timeline_plan *plan) {
    const struct selection *selection = &plan->selection;
    struct sheet_facts *facts = &sheet->facts;
    facts->loop_us = GAME_TIME_US / plan->timing.loops;
    facts->steps = selection->playlist->count;
    facts->frames = selection->order.cells;
    facts->dropped_frames = selection_dropped_frames(selection);
    facts->frame_width = plan->reel.width;
    facts->frame_height = plan->reel.height;
    facts->full_height = plan->full_height;
    for (int step = 0; step < facts->steps; step++) {
        facts->dropped_steps += !selection_shows_own_frame(selection, step);
        sheet_add_change(sheet, (struct sheet_change){step, cell_order_frame(&selection->order, step),
                                                      playlist_start_of(selection->playlist, step)});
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

bool timeline_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                   const struct playlist *playlist) {
    struct timeline_plan plan;
    bool ok = timeline_plan_make(&plan, reader, spec, playlist);
    if (ok) {
        note_facts(sheet, &plan);
        warn_of_pace(sheet, reader->diag);
        struct image still = reel_picture(
            &plan.reel, still_choose(&plan.reel, &plan.selection, reader->outline.starts_with_still));
        if (plan.paging.page_count)
            add_pages(sheet, &plan, &still);
        else
            add_plain_glyph(sheet, &still);
        image_free(&still);
    }
    timeline_plan_free(&plan);
    return ok;
}
