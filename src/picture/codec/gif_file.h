/* The structure of a GIF file, streamed through giflib: where its frames are, and their colour indexes. */
#pragma once

#include "picture/codec/reader.h"

#include <gif_lib.h>

enum disposal { DISPOSAL_KEEP, DISPOSAL_CLEAR, DISPOSAL_RESTORE };

struct gif_frame {
    size_t offset;    /* of its image descriptor */
    struct rect rect; /* as declared, so it may pass the canvas */
    enum disposal disposal;
    int transparent; /* an index, or -1 */
    bool interlaced;
};

/* Must not move once scanned. */
struct gif_file {
    struct bytes bytes;
    size_t position;
    GifFileType *gif;
    struct gif_frame *frames;
    struct buffer codes, indexes;
};

struct gif_pixels {
    const uint8_t *indexes; /* in the file's order of rows; valid until the next decode */
    size_t count;           /* less than the frame's area if it is damaged */
    bool invalid;           /* the data is wrong, and not just short */
    union pixel palette[256];
};

/* Fills in `frames` and the reader's outline, up to the last whole frame. `file` starts zeroed. */
bool gif_file_scan(struct gif_file *file, struct bytes bytes, struct reader *reader);

void gif_file_decode(struct gif_file *file, const struct gif_frame *frame, struct gif_pixels *pixels);

void gif_file_close(struct gif_file *file);
