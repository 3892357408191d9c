/* The chunks that a PNG file is made of. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"
#define PNG_SIGNATURE_SIZE 8
#define PNG_HEADER_SIZE 13 /* of IHDR's data */

enum png_color_type { PNG_INDEXED = 3, PNG_RGBA = 6 };

struct png_chunk {
    char type[5];
    struct bytes data;
};

/* Reads the chunk at *offset and moves past it. False if the file ends first. Checksums are not checked. */
bool png_chunk_next(struct bytes file, size_t *offset, struct png_chunk *chunk);

/* The file with only the chunks that make its picture, and so with no author, place or earlier version. It
 * belongs to the arena. Anything but a PNG with pixels comes back as it is. */
struct bytes png_chunk_strip(struct arena *arena, struct bytes file);

void png_chunk_add(struct buffer *file, const char *type, struct bytes data);

/* Adds the signature, and the header of a picture with 8 bits a sample. */
void png_chunk_begin_file(struct buffer *file, int width, int height, enum png_color_type type);

/* Appends rows that each start with their filter, as the data of a picture. `level` is libdeflate's. */
void png_chunk_deflate(struct buffer *data, struct bytes rows, int level);
