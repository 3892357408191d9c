/* PNG and JPEG from stb_image_write, and APNG put together from its PNGs. */
#include "encode.h"

#include "picture/codec/png_chunk.h"

/* The analyser would report on stb's own code, so it sees only the declarations. */
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb/stb_image_write.h>

/* stb writes the signature, IHDR, one IDAT and IEND. A chunk is its data between 8 bytes and 4. */
enum { IDAT_AT = 33, IDAT_DATA_AT = IDAT_AT + 8 };

static void add_bytes(void *out, void *data, int size) {
    buffer_add(out, data, size);
}

static bool add_png(struct buffer *out, const struct image *image) {
    return stbi_write_png_to_func(add_bytes, out, image->width, image->height, 4, image->pixels,
                                  image->stride * 4);
}

bool encode_png(struct buffer *out, const struct film *film) {
    return add_png(out, &film->sheet);
}

static uint8_t over(int ink, int ground, int alpha) {
    return (ink * alpha + ground * (255 - alpha)) / 255;
}

bool encode_jpeg(struct buffer *out, const struct film *film) {
    struct image flat = image_new(film->sheet.width, film->sheet.height);
    for (int i = 0; i < flat.width * flat.height; i++) {
        union pixel ink = film->sheet.pixels[i];
        flat.pixels[i] =
            (union pixel){{over(ink.r, 150, ink.a), over(ink.g, 215, ink.a), over(ink.b, 255, ink.a), 255}};
    }
    bool done = stbi_write_jpg_to_func(add_bytes, out, flat.width, flat.height, 4, flat.pixels, 92);
    image_free(&flat);
    return done;
}

/* A chunk whose data is `count` numbers and then `rest`. */
static void add_chunk(struct buffer *out, const char *type, const uint32_t *numbers, size_t count,
                      struct bytes rest) {
    struct buffer data = {0};
    for (size_t i = 0; i < count; i++)
        write_big_endian32(buffer_extend(&data, 4), numbers[i]);
    buffer_add(&data, rest.data, rest.size);
    png_chunk_add(out, type, buffer_bytes(&data));
    buffer_free(&data);
}

bool encode_apng(struct buffer *out, const struct film *film) {
    static const uint8_t replace_canvas[2] = {0};
    uint32_t sequence = 0;
    for (int i = 0; i < film->count; i++) {
        const struct image *frame = &film->frames[i];
        struct buffer png = {0};
        if (!add_png(&png, frame))
            return false;
        if (i == 0) {
            buffer_add(out, png.data, IDAT_AT);
            add_chunk(out, "acTL", (uint32_t[]){film->count, 0}, 2, bytes_of_string(""));
        }
        uint32_t control[] = {sequence++, frame->width, frame->height, 0, 0, film->delays[i] << 16 | 1000};
        add_chunk(out, "fcTL", control, COUNT_OF(control), (struct bytes){replace_canvas, 2});
        struct bytes pixels = {png.data + IDAT_DATA_AT, read_big_endian(png.data + IDAT_AT, 4)};
        if (i == 0)
            add_chunk(out, "IDAT", NULL, 0, pixels);
        else
            add_chunk(out, "fdAT", (uint32_t[]){sequence++}, 1, pixels);
        buffer_free(&png);
    }
    add_chunk(out, "IEND", NULL, 0, bytes_of_string(""));
    return true;
}
