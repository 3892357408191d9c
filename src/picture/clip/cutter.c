#include "picture/clip/cutter.h"

#include "base/util/message.h"
#include "base/util/numbers.h"
#include "base/util/text.h"
#include "picture/clip/aseprite.h"
#include "picture/clip/classic.h"
#include "picture/clip/mcmeta.h"
#include "picture/codec/decoder.h"
#include "picture/codec/png_chunk.h"

struct cutter {
    struct reader reader;
    struct cutter_input *input;
    struct image sheet;   /* a view of the input's picture, or of `patched` */
    struct image patched; /* a classic sheet without its data pixels */
    struct spacing spacing;
    int columns, rows;
    int cell_count; /* that hold frames */
    bool is_exact;  /* the file itself says which cells play */
    uint32_t delay_us;
    struct mcmeta mcmeta;
    int *cells;               /* of each frame */
    struct aseprite aseprite; /* if it has frames, they stand in for the cells */
    struct image canvas;      /* for those */
};

static struct rect cell_place(const struct cutter *self, int cell) {
    int width = self->reader.outline.width, height = self->reader.outline.height;
    int gap = self->spacing.gap, margin = self->spacing.margin;
    return (struct rect){margin + cell % self->columns * (width + gap),
                         margin + cell / self->columns * (height + gap), width, height};
}

static struct image cell_view(const struct cutter *self, int cell) {
    return image_view(&self->sheet, cell_place(self, cell));
}

struct rect cutter_frame_place(const struct reader *reader, int index) {
    const struct cutter *self = (const struct cutter *)reader;
    if (!self->aseprite.frame_count)
        return cell_place(self, self->cells[index]);
    const struct aseprite_frame *frame = &self->aseprite.frames[index];
    return (struct rect){frame->part.x - frame->x, frame->part.y - frame->y, reader->outline.width,
                         reader->outline.height};
}

static bool cutter_read(struct reader *reader, int index, struct frame *frame) {
    struct cutter *self = (struct cutter *)reader;
    struct image cell = cell_view(self, self->cells[index]);
    *frame = (struct frame){cell, image_bounds(&cell), false};
    return true;
}

static bool read_described(struct reader *reader, int index, struct frame *frame) {
    struct cutter *self = (struct cutter *)reader;
    const struct aseprite_frame *described = &self->aseprite.frames[index];
    if (!decoder_need_canvas(reader, &self->canvas))
        return false;
    struct image part = image_view(&self->sheet, described->part);
    image_clear(&self->canvas, image_bounds(&self->canvas));
    image_paste(&self->canvas, described->x, described->y, &part);
    *frame = (struct frame){self->canvas, image_bounds(&self->canvas), false};
    return true;
}

static void cutter_release(struct reader *reader) {
    struct cutter *self = (struct cutter *)reader;
    image_free(&self->patched);
    free(self->mcmeta.frames);
    free(self->cells);
    aseprite_free(&self->aseprite);
    image_free(&self->canvas);
}

static bool is_spaced(const struct cutter *self) {
    return self->spacing.gap || self->spacing.margin;
}

static bool use_cells(struct cutter *self, int width, int height) {
    const struct image *sheet = &self->sheet;
    if (width > 0 && height > 0) {
        self->columns = spacing_divide(sheet->width, width, 0, self->spacing).count;
        self->rows = spacing_divide(sheet->height, height, 0, self->spacing).count;
    }
    self->cell_count = self->columns * self->rows;
    if (!self->cell_count)
        return diag_error(self->reader.diag,
                          "cells of %dx%d do not fit the %dx%d sheet; correct `cell` or `%s`", width, height,
                          sheet->width, sheet->height, self->spacing.margin ? "margin" : "cut");
    return decoder_set_size(&self->reader, (uint64_t)width, (uint64_t)height);
}

/* Says so, and returns true, if the pixels show gaps or a margin that the entry does not. */
static bool report_spacing(struct cutter *self, const struct axis wanted[2], enum severity severity) {
    struct spacing found;
    if (is_spaced(self) || self->is_exact ||
        !spacing_guess(&self->sheet, &self->input->lines, wanted, &found))
        return false;
    char *message = found.margin ? message_new("there seems to be space between or around its frames, which "
                                               "would make them jump; add `gap: %d` and `margin: %d`",
                                               found.gap, found.margin)
                                 : message_new("there seems to be space between or around its frames, which "
                                               "would make them jump; add `gap: %d`",
                                               found.gap);
    diag_add(self->reader.diag, severity, NULL, message);
    diag_advise(self->reader.diag, "gap", "%d", found.gap);
    if (found.margin)
        diag_advise(self->reader.diag, "margin", "%d", found.margin);
    free(message);
    return true;
}

/* Many sheets have a gap after their last cell too. */
static bool leaves_an_edge(const struct cutter *self, int length, int size) {
    int unused = spacing_divide(length, size, 0, self->spacing).unused;
    return unused && unused != self->spacing.gap;
}

static bool cut_by_size(struct cutter *self, int width, int height) {
    const struct image *sheet = &self->sheet;
    if (!use_cells(self, width, height))
        return false;
    if (!report_spacing(self, (struct axis[]){{.size = width}, {.size = height}}, SEVERITY_WARNING) &&
        (leaves_an_edge(self, sheet->width, width) || leaves_an_edge(self, sheet->height, height)))
        diag_warning(
            self->reader.diag,
            is_spaced(self)
                ? "cells of %dx%d leave an edge of the %dx%d sheet unused; check `cell`, `gap` and `margin`"
                : "cells of %dx%d leave an edge of the %dx%d sheet unused; check `cell`",
            width, height, sheet->width, sheet->height);
    return true;
}

static bool cut_by_count(struct cutter *self, int columns, int rows) {
    const struct image *sheet = &self->sheet;
    struct axis across = spacing_divide(sheet->width, 0, columns, self->spacing),
                down = spacing_divide(sheet->height, 0, rows, self->spacing);
    bool divides = across.size && down.size && !across.unused && !down.unused;
    bool reported = report_spacing(self, (struct axis[]){{.count = columns}, {.count = rows}},
                                   divides ? SEVERITY_WARNING : SEVERITY_ERROR);
    if (divides)
        return use_cells(self, across.size, down.size);
    return !reported &&
           diag_error(self->reader.diag,
                      is_spaced(self)
                          ? "the %dx%d sheet does not divide into %d columns and %d rows; correct `cut`, "
                            "`gap` or `margin`, or give the size of a frame as `cell`"
                          : "the %dx%d sheet does not divide into %d columns and %d rows; correct `cut`, or "
                            "give the size of a frame as `cell`",
                      sheet->width, sheet->height, columns, rows);
}

/* A sheet keeps its data in a few pixels of the art. Each of those gets the colour of a neighbour. */
static void patch_data_pixels(struct cutter *self, bool has_metadata) {
    if (self->sheet.width != GRID_SIDE || self->sheet.height != GRID_SIDE)
        return;
    struct image patched = image_new(GRID_SIDE, GRID_SIDE);
    image_paste(&patched, 0, 0, &self->sheet);
    if (has_metadata)
        patched.pixels[0] = patched.pixels[1];
    union pixel *last = image_row(&patched, GRID_SIDE - 1) + GRID_SIDE - 1;
    if (last->a > 0 && last->a < LEAST_VISIBLE_ALPHA)
        *last = last[-1];
    self->sheet = self->patched = patched;
}

static bool cut_classic_grid(struct cutter *self, struct grid_pixel grid) {
    self->reader.outline.speed = grid.speed;
    self->reader.outline.tier = grid.tier;
    self->delay_us = (uint32_t)scale_rounded(GAME_TIME_US, 1, grid_rate(grid.speed, grid.tier));
    self->spacing = (struct spacing){0};
    self->is_exact = true;
    patch_data_pixels(self, true);
    return use_cells(self, grid.width, grid.height);
}

static bool cut_jnngl(struct cutter *self, struct jnngl_sheet sheet) {
    self->delay_us = sheet.loop_us / (uint32_t)sheet.count;
    self->spacing = (struct spacing){.margin = 1};
    self->is_exact = true;
    bool ok = use_cells(self, sheet.side, sheet.side);
    self->cell_count = sheet.count;
    return ok;
}

static bool cut_legacy(struct cutter *self) {
    int width = self->sheet.width, height = self->sheet.height;
    if (max_int(width, height) >= 3 * min_int(width, height))
        diag_warning(
            self->reader.diag,
            "a legacy entry cuts its sheet 2x2, but this looks like a strip; if it is, add `cut` or `cell`");
    patch_data_pixels(self, false);
    self->is_exact = true;
    if (!use_cells(self, spacing_divide(width, 0, 2, self->spacing).size,
                   spacing_divide(height, 0, 2, self->spacing).size))
        return false;
    self->columns = self->rows = 2;
    self->cell_count = 4;
    return true;
}

static bool cut_strip(struct cutter *self) {
    const struct image *sheet = &self->sheet;
    struct mcmeta *mcmeta = &self->mcmeta;
    if (self->input->mcmeta.data && !mcmeta_parse(self->input->mcmeta, mcmeta, self->reader.diag))
        return false;
    self->delay_us = mcmeta->delay_us;
    self->is_exact = mcmeta->delay_us != 0;
    int width = sheet->width - 2 * self->spacing.margin, height = sheet->height - 2 * self->spacing.margin;
    if (mcmeta->width || mcmeta->height)
        return cut_by_size(self, mcmeta->width ? mcmeta->width : width,
                           mcmeta->height ? mcmeta->height : height);
    int side = max_int(min_int(width, height), 1);
    bool divides = !leaves_an_edge(self, sheet->width, side) && !leaves_an_edge(self, sheet->height, side);
    bool reported = report_spacing(self, (struct axis[]){{.size = side}, {.size = side}},
                                   divides ? SEVERITY_WARNING : SEVERITY_ERROR);
    if (!divides)
        return !reported &&
               diag_error(self->reader.diag,
                          "the %dx%d sheet is not a strip of square frames; say how to cut it, with "
                          "`cut: COLUMNSxROWS` or `cell: WIDTHxHEIGHT`",
                          sheet->width, sheet->height);
    if (width == height && !mcmeta->delay_us)
        diag_warning(self->reader.diag,
                     "a square sheet gives one still frame; if it is a grid, add `cut: COLUMNSxROWS`");
    return use_cells(self, side, side);
}

static bool cut_up(struct cutter *self, const struct cut_spec *cut) {
    struct grid_pixel grid;
    struct jnngl_sheet jnngl;
    if (self->input->mcmeta.data && (cut->columns || cut->cell_width))
        diag_warning(
            self->reader.diag,
            "with `%s`, the order and times in its .mcmeta are not used; remove that key, or the .mcmeta",
            cut->columns ? "cut" : "cell");
    if (cut->columns)
        return cut_by_count(self, cut->columns, cut->rows);
    if (cut->cell_width)
        return cut_by_size(self, cut->cell_width, cut->cell_height);
    if (grid_pixel_read(&self->sheet, &grid))
        return cut_classic_grid(self, grid);
    if (classic_read_jnngl(&self->sheet, &jnngl))
        return cut_jnngl(self, jnngl);
    return cut->legacy ? cut_legacy(self) : cut_strip(self);
}

static bool add_cell(struct cutter *self, int cell, uint32_t delay_us) {
    int count = self->reader.outline.frame_count;
    APPEND(self->cells, count, cell);
    return decoder_add_frame(&self->reader, delay_us ? delay_us : DEFAULT_DELAY_US);
}

/* The client skips a frame that is not there, and shows the first cell if none is left. */
static bool pick_listed_cells(struct cutter *self) {
    bool warned = false;
    for (size_t i = 0; i < self->mcmeta.frame_count; i++) {
        struct mcmeta_frame frame = self->mcmeta.frames[i];
        if (frame.cell >= 0 && frame.cell < self->cell_count) {
            if (!add_cell(self, frame.cell, frame.delay_us))
                return false;
        } else if (!warned) {
            warned = true;
            diag_warning(self->reader.diag,
                         "its .mcmeta lists frame %d, but the frames are 0 to %d, so it is skipped as in the "
                         "game; correct `frames` there",
                         frame.cell, self->cell_count - 1);
        }
    }
    return self->reader.outline.frame_count || add_cell(self, 0, self->delay_us);
}

static void warn_of_empty_cells(const struct cutter *self, int first, int count) {
    int drawn = count;
    for (; drawn > 0; drawn--) {
        struct image cell = cell_view(self, first + drawn - 1);
        if (!rect_is_empty(image_ink(&cell, image_bounds(&cell), (struct rect){0})))
            break;
    }
    if (drawn == count || drawn == 0)
        return;
    diag_warning(self->reader.diag,
                 "of its %d cells, the last %d {is|are} empty, so the emoji will blink; add `count: %d`, or "
                 "`count: %d` if it should",
                 count, count - drawn, drawn, count);
    diag_advise(self->reader.diag, "count", "%d", drawn);
}

static bool pick_cells(struct cutter *self, const struct cut_spec *cut, bool ordered) {
    struct diag *diag = self->reader.diag;
    self->reader.outline.untimed = !self->delay_us;
    if (self->mcmeta.frame_count && cut->row < 0 && !cut->count)
        return pick_listed_cells(self);
    int rows = divide_up(self->cell_count, max_int(self->columns, 1));
    if (cut->row >= rows)
        return diag_error_at(diag, &(struct place){.key = "row"},
                             "there is no `row` %d, as rows count from 0; use 0 to %d", cut->row, rows - 1);
    int first = max_int(cut->row, 0) * self->columns, left = self->cell_count - first;
    int count = cut->count ? cut->count : cut->row < 0 ? left : min_int(self->columns, left);
    if (count > left)
        return diag_error_at(diag, &(struct place){.key = "count"},
                             "`count` is %d, but the sheet has %d {cell|cells} from there on; lower it",
                             count, left);
    if (cut->row >= 0 && count > self->columns) {
        diag_warning_at(
            diag, &(struct place){.key = "count"},
            "`count` is %d, but a row has %d {cell|cells}, so it runs into the next row; lower it, or "
            "write `order: %d-%d` in place of `row` and `count`",
            count, self->columns, first, first + count - 1);
        diag_advise(diag, "count", "%d", self->columns);
    }
    for (int i = 0; i < count; i++)
        if (!add_cell(self, first + i, self->delay_us))
            return false;
    if (!cut->count && !ordered && !self->is_exact)
        warn_of_empty_cells(self, first, count);
    return true;
}

/* Whether Aseprite's JSON gives the frames. Any key that says how to cut overrules it. */
static bool is_described(struct cutter *self, const struct cut_spec *cut) {
    bool has_keys =
        cut->columns || cut->cell_width || is_spaced(self) || cut->row >= 0 || cut->count || cut->legacy;
    if (self->input->json.data && !has_keys && aseprite_parse(&self->aseprite, self->input->json))
        return true;
    aseprite_free(&self->aseprite);
    return false;
}

static bool cut_as_described(struct cutter *self) {
    const struct aseprite *aseprite = &self->aseprite;
    self->reader.read = read_described;
    bool ok = aseprite_check(aseprite, image_bounds(&self->sheet), self->reader.diag) &&
              decoder_set_size(&self->reader, (uint64_t)aseprite->width, (uint64_t)aseprite->height);
    for (size_t i = 0; ok && i < aseprite->frame_count; i++)
        ok = add_cell(self, (int)i, aseprite->frames[i].delay_us);
    return ok;
}

static void decode(struct cutter_input *input) {
    struct reader *reader = reader_open(input->file, &input->messages);
    if (reader && reader_copy_frame(reader, 0, &input->picture) && reader->outline.frame_count > 1)
        diag_warning(
            &input->messages,
            "this is an animation of %d frames, and `sheet` cuts up only the first; name it with `gif` "
            "to play it",
            reader->outline.frame_count);
    reader_close(reader);
}

struct reader *cutter_open(struct cutter_input *input, const struct cut_spec *cut, bool ordered,
                           struct diag *diag) {
    if (!input->picture.pixels && !input->messages.errors)
        decode(input);
    diag_relay(diag, &input->messages, NULL, NULL);
    if (input->messages.errors || !input->picture.pixels)
        return NULL;
    struct cutter *self = mem_alloc(1, sizeof *self);
    *self = (struct cutter){{.diag = diag, .read = cutter_read, .release = cutter_release},
                            input,
                            input->picture,
                            .spacing = {cut->gap, cut->margin}};
    return decoder_finish(&self->reader, is_described(self, cut)
                                             ? cut_as_described(self)
                                             : cut_up(self, cut) && pick_cells(self, cut, ordered));
}

void cutter_input_free(struct cutter_input *input) {
    image_free(&input->picture);
    diag_free(&input->messages);
    plain_lines_free(&input->lines);
}

bool cutter_knows_grid(struct bytes picture) {
    /* A fault is left for the real read to report. */
    struct diag quiet = {0};
    struct reader *reader = bytes_have(picture, 0, PNG_SIGNATURE) ? reader_open(picture, &quiet) : NULL;
    struct frame frame;
    bool is_grid = reader && reader->outline.frame_count == 1 && reader->outline.width <= GRID_SIDE &&
                   reader->outline.height <= GRID_SIDE && reader_read(reader, 0, &frame) &&
                   classic_mark_of(&frame.image);
    reader_close(reader);
    diag_free(&quiet);
    return is_grid;
}
