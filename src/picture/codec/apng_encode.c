#include "picture/codec/apng_encode.h"

#include "picture/codec/png_chunk.h"

#include <libdeflate.h>

#define CONTROL_SIZE 26
#define DELAY_AT 20
#define LEAST_DELAY_US 11000
#define FILTER_SUB 1
#define DEFLATE_LEVEL 4

/* The smallest part that holds every difference. */
static struct rect changed_part(const struct image *before, const struct image *after) {
    struct rect part = {0};
    for (int y = 0; y < after->height; y++) {
        const union pixel *old = image_row(before, y), *new = image_row(after, y);
        int left = 0, right = after->width;
        while (left < right && old[left].word == new[left].word)
            left++;
        while (left < right && old[right - 1].word == new[right - 1].word)
            right--;
        part = rect_union(part, (struct rect){left, y, right - left, 1});
    }
    return part;
}

/* A delay is a fraction of two 16-bit numbers, so a long one takes a coarser unit. */
static void lengthen_latest(struct apng *apng, uint32_t delay_us) {
    apng->delay_us += delay_us;
    uint64_t delay = apng->delay_us < LEAST_DELAY_US ? LEAST_DELAY_US : apng->delay_us, parts = 60000;
    while (parts > 1 && delay * parts / 1000000 >= UINT16_MAX)
        parts = parts == 60000 ? 1000 : parts / 10;
    uint64_t count = (delay * parts + 500000) / 1000000;
    uint8_t *type = apng->chunks.data + apng->delay_at + 4, *control = type + 4;
    write_big_endian32(control + DELAY_AT,
                       (uint32_t)((count < UINT16_MAX ? count : UINT16_MAX) << 16 | parts));
    write_big_endian32(control + CONTROL_SIZE, libdeflate_crc32(0, type, 4 + CONTROL_SIZE));
}

/* As differences from the pixel to the left, which suits the smooth pictures of a video. */
static void pack_pixels(const struct image *image, struct buffer *data) {
    struct buffer rows = {0};
    size_t size = (size_t)image->width * sizeof(union pixel);
    for (int y = 0; y < image->height; y++) {
        buffer_add_char(&rows, FILTER_SUB);
        const uint8_t *in = (const uint8_t *)image_row(image, y);
        uint8_t *out = buffer_extend(&rows, size);
        for (size_t i = 0; i < size; i++)
            out[i] = (uint8_t)(in[i] - (i < sizeof(union pixel) ? 0 : in[i - sizeof(union pixel)]));
    }
    png_chunk_deflate(data, buffer_bytes(&rows), DEFLATE_LEVEL);
    buffer_free(&rows);
}

/* The part replaces what is under it, and stays. */
static void add_part(struct apng *apng, const struct image *frame, struct rect part) {
    uint32_t sequence = apng->frame_count ? 2 * apng->frame_count - 1 : 0;
    const int fields[] = {(int)sequence, part.width, part.height, part.x, part.y};
    uint8_t control[CONTROL_SIZE] = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        write_big_endian32(control + 4 * i, (uint32_t)fields[i]);
    apng->delay_at = apng->chunks.size;
    apng->delay_us = 0;
    png_chunk_add(&apng->chunks, "fcTL", (struct bytes){control, sizeof control});

    struct buffer data = {0};
    if (apng->frame_count)
        write_big_endian32(buffer_extend(&data, 4), sequence + 1);
    struct image view = image_view(frame, part);
    pack_pixels(&view, &data);
    png_chunk_add(&apng->chunks, apng->frame_count++ ? "fdAT" : "IDAT", buffer_bytes(&data));
    buffer_free(&data);
    image_paste(&apng->latest, part.x, part.y, &view);
}

void apng_add(struct apng *apng, const struct image *frame, uint32_t delay_us) {
    if (!apng->frame_count)
        apng->latest = image_new(frame->width, frame->height);
    struct rect part = apng->frame_count ? changed_part(&apng->latest, frame) : image_bounds(frame);
    if (!rect_is_empty(part))
        add_part(apng, frame, part);
    lengthen_latest(apng, delay_us);
}

/* To a multiple of 5, which 0 and 255 are too. */
static uint8_t rounded(uint8_t value) {
    return (uint8_t)((value + 2) / 5 * 5);
}

void apng_add_video(struct apng *apng, const struct image *frame, uint32_t delay_us) {
    struct image calm = image_new(frame->width, frame->height);
    for (int y = 0; y < frame->height; y++) {
        const union pixel *in = image_row(frame, y);
        union pixel *out = image_row(&calm, y);
        for (int x = 0; x < frame->width; x++)
            if (in[x].a >= LEAST_VISIBLE_ALPHA)
                out[x] =
                    (union pixel){{rounded(in[x].r), rounded(in[x].g), rounded(in[x].b), rounded(in[x].a)}};
    }
    apng_add(apng, &calm, delay_us);
    image_free(&calm);
}

void apng_finish(struct apng *apng, struct buffer *out) {
    uint8_t animation[8] = {0};
    write_big_endian32(animation, apng->frame_count);
    png_chunk_begin_file(out, apng->latest.width, apng->latest.height, PNG_RGBA);
    png_chunk_add(out, "acTL", (struct bytes){animation, sizeof animation});
    buffer_add(out, apng->chunks.data, apng->chunks.size);
    png_chunk_add(out, "IEND", (struct bytes){0});
    apng_free(apng);
}

void apng_free(struct apng *apng) {
    buffer_free(&apng->chunks);
    image_free(&apng->latest);
    *apng = (struct apng){0};
}
