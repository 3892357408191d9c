/* The structure of a PNG or APNG file: where its frames are, and their pixels. A still has one frame. */
#pragma once

#include "picture/codec/reader.h"

enum png_dispose { PNG_DISPOSE_NONE, PNG_DISPOSE_BACKGROUND, PNG_DISPOSE_PREVIOUS };

struct png_frame {
    size_t offset;    /* of its first data chunk */
    struct rect rect; /* within the canvas */
    enum png_dispose dispose;
    bool blends; /* is drawn over the canvas, and does not replace it */
};

struct png_file {
    struct bytes bytes, header, palette, transparency, exif;
    struct png_frame *frames;
};

/* Fills in `frames`, which the caller frees, and the reader's outline, up to the last whole frame. */
bool png_file_scan(struct png_file *file, struct bytes bytes, struct reader *reader);

/* An image of the frame's size, which the caller frees. */
bool png_file_decode(const struct png_file *file, const struct png_frame *frame, struct image *image,
                     struct diag *diag);
