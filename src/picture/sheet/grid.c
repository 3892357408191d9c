#include "picture/sheet/grid.h"

#include "base/util/numbers.h"
#include "picture/clip/cells.h"
#include "picture/codec/png_encode.h"
#include "picture/sheet/grid_format.h"
#include "picture/sheet/quantize.h"
#include "picture/sheet/still.h"

#include <math.h>

#define DEFAULT_CELL 64
#define DEFAULT_SPEED 8
#define DEFAULT_TIER 3

static int step_for_cell(const struct playlist *playlist, int cell, int cell_count) {
    if (playlist->count > cell_count)
        return playlist_step_at(playlist, cell, cell_count);
    int64_t spread = playlist->count * (cell_count / playlist->count);
    return (int)(cell * spread / cell_count % playlist->count);
}

/* The source's own time for the cells, which may hold its loop several times. */
static int64_t meant_us(const struct playlist *playlist, int cell_count) {
    return playlist->loop_us * (playlist->count > cell_count ? 1 : cell_count / playlist->count);
}

/* The speed and tier at which the cells take nearest to the source's own time. */
static void choose_pace(struct grid_pixel *grid, const struct playlist *playlist, int cell_count,
                        int only_tier) {
    double wanted = (double)GAME_TIME_US * cell_count / (double)meant_us(playlist, cell_count),
           least = INFINITY;
    for (int tier = 3; tier >= 1; tier--) {
        for (int speed = 1; speed <= 255 && (!only_tier || tier == only_tier); speed++) {
            double error = fabs(grid_rate(speed, tier) - wanted);
            if (error < least) {
                least = error;
                grid->speed = speed;
                grid->tier = tier;
            }
        }
    }
}

static int cell_count_of(struct grid_pixel grid) {
    return (GRID_SIDE / grid.width) * (GRID_SIDE / grid.height);
}

static struct grid_pixel plan(const struct sheet_spec *spec, const struct outline *source,
                              const struct playlist *playlist) {
    if (spec->mode == MODE_LEGACY)
        return (struct grid_pixel){0, GRID_SIDE / 2, GRID_SIDE / 2, 0};
    /* A classic grid sheet keeps whatever the entry does not overrule. */
    struct grid_pixel grid =
        source->tier ? (struct grid_pixel){source->speed, source->width, source->height, source->tier}
                     : (struct grid_pixel){DEFAULT_SPEED, DEFAULT_CELL, DEFAULT_CELL, DEFAULT_TIER};
    if (spec->size)
        grid.width = grid.height = spec->size;
    if (spec->tier)
        grid.tier = spec->tier;
    if (spec->speed == SPEED_AUTO)
        choose_pace(&grid, playlist, cell_count_of(grid), spec->tier);
    else if (spec->speed)
        grid.speed = spec->speed;
    return grid;
}

static int count_dropped(const struct cell *cells, int cell_count, const struct playlist *playlist,
                         int source_frames) {
    bool *accounted = mem_alloc((size_t)source_frames, sizeof *accounted);
    for (int i = 0; i < cell_count; i++)
        accounted[cells[i].frame] = true;
    int dropped = 0;
    for (int i = 0; i < playlist->count; i++) {
        dropped += !accounted[playlist->steps[i].frame];
        accounted[playlist->steps[i].frame] = true;
    }
    free(accounted);
    return dropped;
}

static void note_facts(struct sheet_facts *facts, struct grid_pixel grid, const struct sheet_spec *spec) {
    facts->steps = facts->frames = cell_count_of(grid);
    facts->frame_width = grid.width;
    facts->frame_height = facts->full_height = grid.height;
    facts->speed = grid.speed;
    facts->tier = grid.tier;
    facts->loop_us = GAME_TIME_US * facts->frames /
                     (spec->mode == MODE_LEGACY ? legacy_rate(spec->g) : grid_rate(grid.speed, grid.tier));
}

static void warn_of_pace(const struct sheet *sheet, const struct playlist *playlist, struct diag *diag) {
    int64_t played = sheet->facts.loop_us, meant = meant_us(playlist, sheet->facts.frames);
    if (sheet->change_count > 1 && sheet_is_off_pace(played, meant))
        diag_warning_at(diag, &(struct place){.key = "speed"},
                        "it plays at %d%% of its own pace, the nearest that this grid has; `mode: timeline` "
                        "keeps every delay",
                        scale_rounded(meant, 100, played));
}

bool grid_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
               const struct playlist *playlist) {
    struct grid_pixel grid = plan(spec, &reader->outline, playlist);
    note_facts(&sheet->facts, grid, spec);
    int count = cell_count_of(grid), columns = GRID_SIDE / grid.width;
    struct image page = image_new(GRID_SIDE, GRID_SIDE);
    struct cell *cells = mem_alloc((size_t)count, sizeof *cells);
    for (int i = 0; i < count; i++) {
        struct rect part = {i % columns * grid.width, i / columns * grid.height, grid.width, grid.height};
        cells[i] =
            (struct cell){playlist->steps[step_for_cell(playlist, i, count)].frame, image_view(&page, part)};
        sheet_add_change(sheet, (struct sheet_change){i, cells[i].frame, (double)i / count});
    }
    sheet->facts.dropped_frames = count_dropped(cells, count, playlist, reader->outline.frame_count);
    if (spec->mode == MODE_GRID && spec->speed == SPEED_AUTO)
        warn_of_pace(sheet, playlist, reader->diag);

    bool ok = cells_paint(cells, count, reader, spec, spec->fit);
    if (ok) {
        if (spec->colors)
            quantize(&page, 1, spec->colors - GRID_DATA_COLORS - 1);
        struct sheet_glyph *glyph = sheet_add_glyph(sheet, GRID_SIDE, GRID_SIDE, spec->height);
        still_encode_square(&cells[0].view, &glyph->still);
        if (spec->mode == MODE_LEGACY)
            grid_format_sign_legacy(&page, spec->g);
        else
            grid_format_sign_grid(&page, grid);
        png_encode_with(&page, spec->colors ? PNG_HARDEST : PNG_USUAL, &glyph->png);
    }
    free(cells);
    image_free(&page);
    return ok;
}
