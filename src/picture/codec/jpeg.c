/* A JPEG still. */
#include "picture/codec/decoder.h"
#include "picture/codec/jpeg_segments.h"
#include "picture/codec/orientation.h"
#include "picture/codec/stb.h"

#define MARKER_APP1 0xE1
#define MARKER_START_OF_SCAN 0xDA

struct jpeg_reader {
    struct reader reader;
    struct bytes bytes;
    struct image image;
};

static int find_orientation(struct bytes bytes) {
    size_t at = 2;
    while (at + 4 <= bytes.size && bytes.data[at] == 0xFF && bytes.data[at + 1] != MARKER_START_OF_SCAN) {
        size_t end = at + 2 + read_big_endian(bytes.data + at + 2, 2), tiff = at + 10;
        if (bytes.data[at + 1] == MARKER_APP1 && bytes_have(bytes, at + 4, "Exif") && tiff < end &&
            end <= bytes.size)
            return orientation_in_tiff((struct bytes){bytes.data + tiff, end - tiff});
        at = end;
    }
    return 1;
}

static bool jpeg_read(struct reader *reader, int index, struct frame *frame) {
    struct jpeg_reader *self = (struct jpeg_reader *)reader;
    (void)index;
    bool ok = self->image.pixels || stb_decode(self->bytes, &self->image, reader->diag);
    *frame = (struct frame){self->image, image_bounds(&self->image), true};
    return ok;
}

static void jpeg_release(struct reader *reader) {
    image_free(&((struct jpeg_reader *)reader)->image);
}

bool jpeg_open(struct reader **opened, struct bytes bytes, struct diag *diag) {
    struct jpeg_reader *self = mem_alloc(1, sizeof *self);
    *self = (struct jpeg_reader){{.diag = diag, .read = jpeg_read, .release = jpeg_release}, bytes, {0}};
    *opened = &self->reader;
    if (!jpeg_segments_check(bytes, diag))
        return false;
    int width = 0, height = 0;
    if (!stb_measure(bytes, &width, &height))
        return diag_error(diag, "the JPEG is damaged, of a rare kind, or far past the limit of 64 Mpixel a "
                                "frame; export it as PNG");
    if (!decoder_set_size(&self->reader, (uint64_t)width, (uint64_t)height) ||
        !decoder_add_frame(&self->reader, DEFAULT_DELAY_US))
        return false;
    *opened = orientation_apply(&self->reader, find_orientation(bytes));
    return true;
}
