#include "picture/codec/png_encode.h"

#include "picture/codec/palette.h"
#include "picture/codec/png_chunk.h"

#include <string.h>

static void add_palette(struct buffer *out, const struct palette *palette) {
    uint8_t colors[PALETTE_SIZE][3], alphas[PALETTE_SIZE];
    for (int i = 0; i < palette->count; i++) {
        memcpy(colors[i], &palette->colors[i], 3);
        alphas[i] = palette->colors[i].a;
    }
    png_chunk_add(out, "PLTE", (struct bytes){(const uint8_t *)colors, (size_t)palette->count * 3});
    if (palette->translucent)
        png_chunk_add(out, "tRNS", (struct bytes){alphas, (size_t)palette->translucent});
}

/* `palette` is NULL for true colour. Each row starts with the number of its filter, which stays 0: emoji
 * repeat whole runs of pixels, and pack best with no filter. */
static void add_pixels(struct buffer *out, const struct image *image, const struct palette *palette,
                       int level) {
    size_t row_size = 1 + (size_t)image->width * (palette ? 1 : sizeof(union pixel));
    uint8_t *rows = mem_alloc(row_size, (size_t)image->height);
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = rows + (size_t)y * row_size + 1;
        if (palette)
            palette_apply(palette, image_row(image, y), image->width, row);
        else
            memcpy(row, image_row(image, y), row_size - 1);
    }
    struct buffer data = {0};
    png_chunk_deflate(&data, (struct bytes){rows, row_size * (size_t)image->height}, level);
    png_chunk_add(out, "IDAT", buffer_bytes(&data));
    buffer_free(&data);
    free(rows);
}

void png_encode_with(const struct image *image, enum png_effort effort, struct buffer *out) {
    struct palette palette;
    bool is_indexed = palette_collect(&palette, image, PALETTE_SIZE);
    png_chunk_begin_file(out, image->width, image->height, is_indexed ? PNG_INDEXED : PNG_RGBA);
    if (is_indexed)
        add_palette(out, &palette);
    add_pixels(out, image, is_indexed ? &palette : NULL, is_indexed ? (int)effort : PNG_USUAL);
    png_chunk_add(out, "IEND", (struct bytes){0});
}

void png_encode(const struct image *image, struct buffer *out) {
    png_encode_with(image, PNG_USUAL, out);
}
