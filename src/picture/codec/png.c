/* Composes APNG frames by their blend and dispose rules. */
#include "picture/codec/decoder.h"
#include "picture/codec/orientation.h"
#include "picture/codec/png_file.h"

struct png_reader {
    struct reader reader;
    struct png_file file;
    struct image canvas, saved;
    int shown; /* the frame on the canvas, not yet disposed of; -1 for none */
};

static union pixel blend(union pixel top, union pixel under) {
    unsigned top_weight = top.a * 255u, under_weight = under.a * (255u - top.a),
             total = top_weight + under_weight;
    if (top.a == 255 || top.a == 0)
        return top.a ? top : under;
    return (union pixel){{(uint8_t)((top.r * top_weight + under.r * under_weight + total / 2) / total),
                          (uint8_t)((top.g * top_weight + under.g * under_weight + total / 2) / total),
                          (uint8_t)((top.b * top_weight + under.b * under_weight + total / 2) / total),
                          (uint8_t)((total + 127) / 255)}};
}

static bool draw(struct png_reader *self, const struct png_frame *frame) {
    struct image part = image_view(&self->canvas, frame->rect), decoded;
    if (frame->dispose == PNG_DISPOSE_PREVIOUS) {
        if (!decoder_need_canvas(&self->reader, &self->saved))
            return false;
        image_paste(&self->saved, frame->rect.x, frame->rect.y, &part);
    }
    if (!png_file_decode(&self->file, frame, &decoded, self->reader.diag))
        return false;
    for (int y = 0; y < part.height; y++) {
        union pixel *row = image_row(&part, y);
        const union pixel *top = image_row(&decoded, y);
        /* Blending over nothing also drops the colours that hide under alpha 0. */
        for (int x = 0; x < part.width; x++)
            row[x] = blend(top[x], frame->blends ? row[x] : (union pixel){.word = 0});
    }
    image_free(&decoded);
    return true;
}

static void dispose_of(struct png_reader *self, const struct png_frame *frame) {
    if (frame->dispose == PNG_DISPOSE_BACKGROUND) {
        image_clear(&self->canvas, frame->rect);
    } else if (frame->dispose == PNG_DISPOSE_PREVIOUS) {
        struct image before = image_view(&self->saved, frame->rect);
        image_paste(&self->canvas, frame->rect.x, frame->rect.y, &before);
    }
}

static bool png_read(struct reader *reader, int index, struct frame *frame) {
    struct png_reader *self = (struct png_reader *)reader;
    const struct png_frame *frames = self->file.frames;
    if (!decoder_need_canvas(reader, &self->canvas))
        return false;
    struct rect changed = {0};
    if (index < self->shown) {
        changed = image_bounds(&self->canvas);
        image_clear(&self->canvas, changed);
        self->shown = -1;
    }
    for (; self->shown < index; self->shown++) {
        if (self->shown >= 0 && frames[self->shown].dispose != PNG_DISPOSE_NONE) {
            dispose_of(self, &frames[self->shown]);
            changed = rect_union(changed, frames[self->shown].rect);
        }
        if (!draw(self, &frames[self->shown + 1]))
            return false;
        changed = rect_union(changed, frames[self->shown + 1].rect);
    }
    *frame = (struct frame){self->canvas, changed, false};
    return true;
}

static void png_release(struct reader *reader) {
    struct png_reader *self = (struct png_reader *)reader;
    free(self->file.frames);
    image_free(&self->canvas);
    image_free(&self->saved);
}

bool png_open(struct reader **opened, struct bytes bytes, struct diag *diag) {
    struct png_reader *self = mem_alloc(1, sizeof *self);
    self->reader = (struct reader){.diag = diag, .read = png_read, .release = png_release};
    self->shown = -1;
    *opened = &self->reader;
    if (!png_file_scan(&self->file, bytes, &self->reader))
        return false;
    *opened = orientation_apply(&self->reader, orientation_in_tiff(self->file.exif));
    return true;
}
