#include "picture/codec/png_encode.h"

#include "picture/codec/palette.h"
#include "picture/codec/png_chunk.h"

#include <libdeflate.h>
#include <string.h>

static unsigned char *deflate_for_stb(const unsigned char *rows, int size, int *packed_size, int level) {
    struct buffer data = {0};
    png_chunk_deflate(&data, (struct bytes){rows, (size_t)size}, level);
    *packed_size = (int)data.size;
    return data.data;
}

#define STBIW_ZLIB_COMPRESS deflate_for_stb
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, (size_t)(size))
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function" /* its other formats */
#include <stb/stb_image_write.h>

/* stb keeps its settings in variables, which are set before any thread starts. No filter packs emoji best:
 * they repeat whole runs of pixels. */
__attribute__((constructor)) static void configure_stb(void) {
    stbi_write_force_png_filter = 0;
    stbi_write_png_compression_level = PNG_USUAL;
}

static void append(void *out, void *data, int size) {
    buffer_add(out, data, (size_t)size);
}

static void write_true_color(struct buffer *out, const struct image *image) {
    mem_check(
        stbi_write_png_to_func(append, out, image->width, image->height, 4, image->pixels, image->stride * 4)
            ? out
            : NULL);
}

static void add_indexed_pixels(struct buffer *out, const struct image *image, const struct palette *palette,
                               int level) {
    /* Each row starts with its filter, which stays 0. */
    int row_size = 1 + image->width;
    uint8_t *rows = mem_alloc((size_t)row_size, (size_t)image->height);
    for (int y = 0; y < image->height; y++)
        palette_apply(palette, image_row(image, y), image->width, rows + (size_t)y * (size_t)row_size + 1);
    struct buffer data = {0};
    png_chunk_deflate(&data, (struct bytes){rows, (size_t)row_size * (size_t)image->height}, level);
    png_chunk_add(out, "IDAT", buffer_bytes(&data));
    buffer_free(&data);
    free(rows);
}

/* stb cannot write these. */
static void write_indexed(struct buffer *out, const struct image *image, const struct palette *palette,
                          int level) {
    uint8_t colors[PALETTE_SIZE][3], alphas[PALETTE_SIZE];
    for (int i = 0; i < palette->count; i++) {
        memcpy(colors[i], &palette->colors[i], 3);
        alphas[i] = palette->colors[i].a;
    }
    png_chunk_begin_file(out, image->width, image->height, PNG_INDEXED);
    png_chunk_add(out, "PLTE", (struct bytes){(const uint8_t *)colors, (size_t)palette->count * 3});
    if (palette->translucent)
        png_chunk_add(out, "tRNS", (struct bytes){alphas, (size_t)palette->translucent});
    add_indexed_pixels(out, image, palette, level);
    png_chunk_add(out, "IEND", (struct bytes){0});
}

void png_encode_with(const struct image *image, enum png_effort effort, struct buffer *out) {
    struct palette palette;
    if (palette_collect(&palette, image, PALETTE_SIZE))
        write_indexed(out, image, &palette, effort);
    else
        write_true_color(out, image);
}

void png_encode(const struct image *image, struct buffer *out) {
    png_encode_with(image, PNG_USUAL, out);
}
