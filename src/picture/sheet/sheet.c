#include "picture/sheet/sheet.h"

#include "base/util/message.h"
#include "base/util/numbers.h"
#include "picture/clip/effect.h"
#include "picture/clip/playlist.h"
#include "picture/codec/png_encode.h"
#include "picture/codec/stb.h"
#include "picture/sheet/grid.h"
#include "picture/sheet/sprite.h"
#include "picture/sheet/still.h"
#include "picture/sheet/timeline.h"
#include "picture/sheet/timeline_format.h"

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
    int texels = source_height(source, spec);
    spec->height = divide_up(texels, max_int(source->unit, 1));
    if (spec->mode == MODE_GRID && !spec->size && !source->tier)
        spec->size = min_int(texels, LARGEST_GRID_CELL);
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
            spec->mode == MODE_TIMELINE ? MESSAGE("use a smaller picture, or give a number")
                                        : MESSAGE("`mode: timeline` has the most room"));
}

static bool make_as_read(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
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

/* Whatever an effect shows is that one frame of the source. */
static void note_still_as_source(struct sheet *sheet, const struct outline *source, int frame) {
    sheet->facts.source_width = source->width;
    sheet->facts.source_height = source->height;
    sheet->facts.source_frames = source->frame_count;
    sheet->facts.dropped_frames = 0;
    for (size_t i = 0; i < sheet->change_count; i++)
        sheet->changes[i].frame = frame;
}

/* `order`, `start`, `end` and a delay of 0 pick the still. The other keys of timing set the effect's pace. */
static bool make_with_effect(struct sheet *sheet, struct reader *reader, int frame,
                             const struct sheet_spec *spec, const struct edit_spec *edit) {
    const struct edit_spec pace = {.delays_us = edit->delays_us,
                                   .delay_count = edit->delay_count == 1 && edit->delays_us[0],
                                   .play = edit->play,
                                   .shortest_us = edit->shortest_us};
    struct reader *moving = effect_open(reader, frame, edit->effects, spec);
    bool ok = moving && make_as_read(sheet, moving, spec, &pace);
    reader_close(moving);
    if (ok)
        note_still_as_source(sheet, &reader->outline, frame);
    return ok;
}

bool sheet_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                const struct edit_spec *edit) {
    const struct outline *outline = &reader->outline;
    if (outline->unit && spec->mode == MODE_SPRITE && outline->width > 2 * outline->height)
        diag_warning_at(
            reader->diag, &(struct place){.key = "mode"},
            "a sprite is a square of 8 units, in which this text is too small to read; remove `mode`");
    if (!edit->effects)
        return make_as_read(sheet, reader, spec, edit);
    struct playlist playlist;
    *sheet = (struct sheet){0};
    bool ok = playlist_make(&playlist, outline, edit, reader->diag);
    if (ok && playlist.count > 1)
        diag_warning_at(reader->diag, &(struct place){.key = "effect"},
                        "`effect` moves only a text or a still, so this animation plays without it; pick one "
                        "frame with `order: 0`, or write `effect: none`");
    ok = ok && (playlist.count > 1 ? make_as_read(sheet, reader, spec, edit)
                                   : make_with_effect(sheet, reader, playlist.steps[0].frame, spec, edit));
    playlist_free(&playlist);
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
    return sheet->glyphs[sheet->facts.pages - 1].advance;
}

int sheet_longest_shift(const struct sheet *sheet) {
    int longest = INT32_MAX;
    for (const struct sheet_glyph *page = sheet->glyphs; page < sheet->glyphs + sheet->facts.pages - 1;
         page++)
        longest = min_int(longest, glyph_advance(page->width, page->height, page->provider_height));
    return longest;
}

/* As the client does: a reader would clear the colour of unseen texels. */
static struct image decode(const struct buffer *png) {
    struct diag ignored = {0};
    struct image image = {0};
    stb_decode(buffer_bytes(png), &image, &ignored);
    diag_free(&ignored);
    return image;
}

static void set_advance(struct sheet_glyph *page, int advance) {
    struct image image = decode(&page->png);
    if (image.height > 1) {
        page->advance = timeline_set_advance(&image, page->provider_height, advance);
        buffer_cut(&page->png, 0);
        png_encode(&image, &page->png);
    }
    image_free(&image);
}

static void own_file(struct buffer *file) {
    struct bytes shared = buffer_bytes(file);
    *file = (struct buffer){0};
    buffer_add(file, shared.data, shared.size);
}

void sheet_suit_shifts(struct sheet *sheet, const int *shifts) {
    int pages = sheet->facts.pages;
    bool suits = true;
    for (int page = 1; page < pages; page++)
        suits = suits && sheet_shift(sheet, page) == shifts[page];
    if (suits)
        return;
    struct sheet own = {sheet->facts, mem_copy(sheet->glyphs, (size_t)pages * sizeof *own.glyphs),
                        .changes = mem_copy(sheet->changes, sheet->change_count * sizeof *own.changes),
                        .change_count = sheet->change_count};
    for (int page = 0; page < pages; page++) {
        own_file(&own.glyphs[page].png);
        own_file(&own.glyphs[page].still);
        if (page < pages - 1)
            set_advance(&own.glyphs[page], -shifts[page + 1]);
    }
    sheet_free(sheet);
    *sheet = own;
}

struct sheet_glyph *sheet_add_glyph(struct sheet *sheet, int width, int height, int provider_height) {
    APPEND(sheet->glyphs, sheet->facts.pages,
           (struct sheet_glyph){width, height, provider_height,
                                .advance = glyph_advance(width, height, provider_height)});
    return &sheet->glyphs[sheet->facts.pages - 1];
}

struct image sheet_still(const struct sheet *sheet) {
    const struct sheet_glyph *last = &sheet->glyphs[sheet->facts.pages - 1];
    struct image image = decode(last->still.size ? &last->still : &last->png);
    if (sheet->facts.still_width > 0 && sheet->facts.still_height > 0) {
        image.width = min_int(image.width, sheet->facts.still_width);
        image.height = min_int(image.height, sheet->facts.still_height);
    }
    /* A dense glyph has a block of texels for each pixel of a frame, which a second filter would blur. */
    int width = sheet->facts.frame_width, height = sheet->facts.frame_height;
    if (!sheet->facts.still_height || height < 1 || image.height <= height || image.height % height ||
        image.width != image.height / height * width)
        return image;
    struct image frame = still_resize_sharply(&image, width, height);
    image_free(&image);
    return frame;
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

size_t sheet_atlas_bytes(const struct sheet *sheet) {
    const struct sheet_facts *facts = &sheet->facts;
    size_t texels = sheet->sprite.size
                        ? (size_t)facts->frames * (size_t)facts->frame_width * (size_t)facts->frame_height
                        : 0;
    for (int i = 0; i < facts->pages; i++)
        texels += (size_t)sheet->glyphs[i].width * (size_t)sheet->glyphs[i].height;
    return texels * sizeof(union pixel);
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
