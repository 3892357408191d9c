#include "sheet/png_encode.h"

#include "sheet/palette.h"
#include "source/png_chunk.h"

#include <libdeflate.h>
#include <pthread.h>
#include <string.h>

#define DEFLATE_LEVEL 6
#define COLOR_TYPE_AT 9
#define COLOR_TYPE_INDEXED 3

static unsigned char *compress(const unsigned char *data, int size, int *packed_size, int level) {
    struct libdeflate_compressor *deflater = mem_check(libdeflate_alloc_compressor(level));
    size_t room = libdeflate_zlib_compress_bound(deflater, (size_t)size);
    unsigned char *packed = mem_check(malloc(room));
    *packed_size = (int)libdeflate_zlib_compress(deflater, data, (size_t)size, packed, room);
    libdeflate_free_compressor(deflater);
    return packed;
}

#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, (size_t)(size))
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function" /* its other formats */
#include <stb/stb_image_write.h>

/* stb keeps its settings in variables. No filter packs emoji best: they repeat whole runs of pixels. */
static void configure_stb(void) {
    stbi_write_force_png_filter = 0;
    stbi_write_png_compression_level = DEFLATE_LEVEL;
}

static void append(void *out, void *data, int size) {
    buffer_add(out, data, (size_t)size);
}

static void write_with_stb(struct buffer *out, const void *pixels, const struct image *shape, int channels,
                           int stride) {
    static pthread_once_t configured = PTHREAD_ONCE_INIT;
    pthread_once(&configured, configure_stb);
    mem_check(stbi_write_png_to_func(append, out, shape->width, shape->height, channels, pixels, stride)
                  ? out
                  : NULL);
}

/* stb cannot write an indexed PNG, but its grey one differs only in the chunks before the pixels. */
static void write_indexed(struct buffer *out, const struct image *image, const struct palette *palette) {
    uint8_t *indexes = mem_alloc((size_t)image->width, (size_t)image->height);
    palette_apply(palette, image, indexes);
    struct buffer grey = {0};
    write_with_stb(&grey, indexes, image, 1, image->width);
    free(indexes);

    size_t rest = PNG_SIGNATURE_SIZE;
    struct png_chunk grey_header;
    png_chunk_next(buffer_bytes(&grey), &rest, &grey_header);
    uint8_t header[PNG_HEADER_SIZE], colors[PALETTE_SIZE][3], alphas[PALETTE_SIZE];
    memcpy(header, grey_header.data.data, sizeof header);
    header[COLOR_TYPE_AT] = COLOR_TYPE_INDEXED;
    for (int i = 0; i < palette->count; i++) {
        memcpy(colors[i], &palette->colors[i], 3);
        alphas[i] = palette->colors[i].a;
    }
    buffer_add_string(out, PNG_SIGNATURE);
    png_chunk_add(out, "IHDR", (struct bytes){header, sizeof header});
    png_chunk_add(out, "PLTE", (struct bytes){(const uint8_t *)colors, (size_t)palette->count * 3});
    if (palette->translucent)
        png_chunk_add(out, "tRNS", (struct bytes){alphas, (size_t)palette->translucent});
    buffer_add(out, grey.data + rest, grey.size - rest);
    buffer_free(&grey);
}

void png_encode(const struct image *image, struct buffer *out) {
    struct palette palette;
    if (palette_collect(&palette, image, PALETTE_SIZE))
        write_indexed(out, image, &palette);
    else
        write_with_stb(out, image->pixels, image, 4, image->stride * 4);
}
