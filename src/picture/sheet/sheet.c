#include "picture/sheet/sheet.h"

#include "base/util/numbers.h"
#include "picture/clip/playlist.h"
#include "picture/sheet/grid.h"
#include "picture/sheet/sprite.h"
#include "picture/sheet/timeline.h"

#define PACE_TOLERANCE_PERCENT 5

/* The side of the source that becomes the glyph's height. Only a timeline's glyph need not be square. */
static int source_height(const struct outline *source, const struct sheet_spec *spec) {
    if (spec->fit == FIT_COVER)
        return min_int(source->width, source->height);
    return spec->fit == FIT_CONTAIN && spec->mode != MODE_TIMELINE ? max_int(source->width, source->height)
                                                                   : source->height;
}

static bool settle_height(struct sheet_spec *spec, const struct outline *source, struct diag *diag) {
    if (spec->height != HEIGHT_SOURCE)
        return true;
    spec->height = source_height(source, spec);
    if (spec->mode == MODE_GRID && !spec->size && !source->tier)
        spec->size = min_int(spec->height, LARGEST_GRID_CELL);
    return spec->height <= LARGEST_HEIGHT ||
           diag_error_at(diag, &(struct place){.key = "height"},
                         "`height: source` would be %d, past the limit of %d; give a number", spec->height,
                         LARGEST_HEIGHT);
}

static void warn_of_lost_texels(const struct sheet_facts *facts, const struct sheet_spec *spec,
                                struct diag *diag) {
    if (spec->height == HEIGHT_SOURCE && !spec->size && facts->full_height < facts->height)
        diag_warning_at(
            diag, &(struct place){.key = "height"},
            "`height: source` needs frames %d texels high, but only %d fit this kind of sheet, so they "
            "are scaled; %s",
            facts->height, facts->full_height,
            spec->pages == PAGES_AUTO ? "use a smaller picture, or give a number"
                                      : "`mode: timeline` with `pages: auto` has the most room");
}

bool sheet_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                const struct edit_spec *edit) {
    const struct outline *outline = &reader->outline;
    struct sheet_spec settled = *spec;
    struct playlist playlist;
    bool ok = playlist_make(&playlist, outline, edit, reader->diag) &&
              settle_height(&settled, outline, reader->diag);
    *sheet = (struct sheet){.facts = {.source_loop_us = playlist.loop_us,
                                      .source_width = outline->width,
                                      .source_height = outline->height,
                                      .source_frames = outline->frame_count,
                                      .listed_frames = playlist.count,
                                      .height = settled.height}};
    ok = ok && (spec->mode == MODE_TIMELINE ? timeline_make
                : spec->mode == MODE_SPRITE ? sprite_make
                                            : grid_make)(sheet, reader, &settled, &playlist);
    playlist_free(&playlist);
    if (ok)
        warn_of_lost_texels(&sheet->facts, spec, reader->diag);
    else
        sheet_free(sheet);
    return ok;
}

struct sheet_spec sheet_spec_for_one_page(const struct sheet_spec *spec, int height) {
    struct sheet_spec one_page = *spec;
    one_page.pages = 1;
    one_page.height = height;
    /* A small size saves frames. Any other would cost them, and might not fit at all. */
    if (spec->size > 2 * height)
        one_page.size = 0;
    return one_page;
}

int sheet_advance(const struct sheet *sheet) {
    int advance = 0;
    for (int i = 0; i < sheet->facts.pages; i++)
        advance += sheet->glyphs[i].shift + sheet->glyphs[i].advance;
    return advance;
}

struct sheet_glyph *sheet_add_glyph(struct sheet *sheet, int page, int width, int height) {
    struct sheet_facts *facts = &sheet->facts;
    int advance = glyph_advance(width, height, facts->height);
    int shift = page ? -advance : facts->pages ? -1 : 0;
    facts->tiles += page == 0;
    APPEND(sheet->glyphs, facts->pages,
           (struct sheet_glyph){facts->tiles - 1, page, width, height, advance, .shift = shift});
    return &sheet->glyphs[facts->pages - 1];
}

bool sheet_is_off_pace(int64_t played_us, int64_t meant_us) {
    return llabs(played_us - meant_us) * 100 > meant_us * PACE_TOLERANCE_PERCENT;
}

void sheet_add_change(struct sheet *sheet, struct sheet_change change) {
    if (!sheet->change_count || sheet->changes[sheet->change_count - 1].frame != change.frame)
        APPEND(sheet->changes, sheet->change_count, change);
}

size_t sheet_bytes(const struct sheet *sheet) {
    size_t bytes = sheet->sprite.size + sheet->sprite_mcmeta.size;
    for (int i = 0; i < sheet->facts.pages; i++)
        bytes += sheet->glyphs[i].png.size + sheet->glyphs[i].still.size;
    return bytes;
}

int glyph_advance(int picture_width, int picture_height, int glyph_height) {
    /* In single precision, as the client computes it. */
    float scale = (float)glyph_height / (float)picture_height;
    return (int)(0.5 + (double)((float)picture_width * scale)) + 1;
}

struct sheet sheet_share(struct sheet *sheet) {
    if (!sheet->sharers)
        sheet->sharers = mem_alloc(1, sizeof *sheet->sharers);
    ++*sheet->sharers;
    return *sheet;
}

void sheet_free(struct sheet *sheet) {
    if (sheet->sharers && (*sheet->sharers)-- > 0)
        *sheet = (struct sheet){0};
    free(sheet->sharers);
    for (int i = 0; i < sheet->facts.pages; i++) {
        buffer_free(&sheet->glyphs[i].png);
        buffer_free(&sheet->glyphs[i].still);
    }
    free(sheet->glyphs);
    free(sheet->changes);
    buffer_free(&sheet->sprite);
    buffer_free(&sheet->sprite_mcmeta);
    *sheet = (struct sheet){0};
}
