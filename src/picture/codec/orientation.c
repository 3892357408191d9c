#include "picture/codec/orientation.h"

#include "picture/codec/decoder.h"

#define TAG_ORIENTATION 0x0112
#define TAG_SIZE 12
#define FIRST_ON_SIDE 5

struct turner {
    struct reader reader, *stored;
    int orientation;
    struct image canvas;
};

int orientation_in_tiff(struct bytes tiff) {
    if (tiff.size < 8)
        return 1;
    uint32_t (*number)(const uint8_t *, int) = tiff.data[0] == 'I' ? read_little_endian : read_big_endian;
    uint64_t at = number(tiff.data + 4, 4);
    uint32_t count = at + 2 <= tiff.size ? number(tiff.data + at, 2) : 0;
    for (at += 2; count > 0 && at + TAG_SIZE <= tiff.size; count--, at += TAG_SIZE) {
        uint32_t value = number(tiff.data + at + 8, 2);
        if (number(tiff.data + at, 2) == TAG_ORIENTATION && value >= 1 && value <= 8)
            return (int)value;
    }
    return 1;
}

static bool turner_read(struct reader *reader, int index, struct frame *frame) {
    struct turner *self = (struct turner *)reader;
    struct frame stored;
    if (!decoder_need_canvas(reader, &self->canvas) || !reader_read(self->stored, index, &stored))
        return false;
    if (self->orientation < FIRST_ON_SIDE)
        image_paste(&self->canvas, 0, 0, &stored.image);
    for (int y = 0; self->orientation >= FIRST_ON_SIDE && y < stored.image.height; y++)
        for (int x = 0; x < stored.image.width; x++)
            image_row(&self->canvas, x)[y] = image_row(&stored.image, y)[x];
    int turn = (self->orientation - 1) % 4;
    image_flip(&self->canvas, turn == 1 || turn == 2, turn >= 2);
    *frame = (struct frame){self->canvas, image_bounds(&self->canvas), stored.premultiplied};
    return true;
}

static void turner_release(struct reader *reader) {
    struct turner *self = (struct turner *)reader;
    reader_close(self->stored);
    image_free(&self->canvas);
}

struct reader *orientation_apply(struct reader *stored, int orientation) {
    if (orientation <= 1)
        return stored;
    struct turner *self = mem_alloc(1, sizeof *self);
    *self = (struct turner){decoder_wrap(stored, turner_read, turner_release), stored, orientation, {0}};
    if (orientation >= FIRST_ON_SIDE) {
        self->reader.outline.width = stored->outline.height;
        self->reader.outline.height = stored->outline.width;
    }
    return &self->reader;
}
