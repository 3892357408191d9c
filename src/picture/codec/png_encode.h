/* Writes PNG files, which libdeflate compresses. stb_image_write is not used, as it cannot write a palette.
 */
#pragma once

#include "base/util/buffer.h"
#include "base/util/image.h"

/* Appends a lossless PNG, indexed if the picture has at most 256 colours. Thread-safe. */
void png_encode(const struct image *image, struct buffer *out);

/* Levels of libdeflate. Each takes about three times as long as the one before. */
enum png_effort { PNG_USUAL = 6, PNG_HARD = 8, PNG_HARDEST = 10 };

/* The same pixels, with `effort` spent on an indexed picture. */
void png_encode_with(const struct image *image, enum png_effort effort, struct buffer *out);
