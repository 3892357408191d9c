/* Files whose sizes and offsets wrap where size_t has 32 bits. These also run as WebAssembly. */
#include "picture/codec/png_chunk.h"
#include "picture/codec/png_encode.h"
#include "picture/codec/reader.h"
#include "support/testing.h"

#include <string.h>

#define ADD_LITERAL(buffer, literal) buffer_add(buffer, literal, sizeof(literal) - 1)
#define BYTES_OF(literal) ((struct bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define AFTER_PNG_HEADER 33
#define PNG_END_SIZE 12

/* Frees the file. */
static void expect_refusal(struct buffer *file, const char *cause) {
    struct diag diag = {0};
    assert_null(reader_open(buffer_bytes(file), &diag));
    REQUIRE(strstr(diag.items[0].message, cause), "%s", diag.items[0].message);
    diag_free(&diag);
    buffer_free(file);
}

static void expect_upright_picture(struct buffer *file, size_t warnings) {
    struct diag diag = {0};
    struct image image;
    REQUIRE(reader_first_frame(buffer_bytes(file), &image, &diag), "%s", diag.items[0].message);
    assert_true(image.width == 3 && image.height == 2 && diag.count == warnings);
    image_free(&image);
    diag_free(&diag);
    buffer_free(file);
}

/* A PNG of 3x2, with `chunks` after its header. Frees them. */
static struct buffer png_with(struct buffer *chunks) {
    struct image image = image_new(3, 2);
    struct buffer plain = {0}, file = {0};
    png_encode(&image, &plain);
    buffer_add(&file, plain.data, AFTER_PNG_HEADER);
    buffer_add(&file, chunks->data, chunks->size);
    buffer_add(&file, plain.data + AFTER_PNG_HEADER, plain.size - AFTER_PNG_HEADER);
    buffer_free(chunks);
    buffer_free(&plain);
    image_free(&image);
    return file;
}

static void a_webp_chunk_may_claim_four_gibibytes(void **state) {
    (void)state;
    for (int low = 0xE0; low <= 0xFF; low++) {
        const uint8_t size[] = {(uint8_t)low, 0xFF, 0xFF, 0xFF};
        struct buffer file = {0};
        ADD_LITERAL(&file, "RIFF");
        buffer_add(&file, size, sizeof size);
        ADD_LITERAL(&file, "WEBPVP8X");
        buffer_add(&file, size, sizeof size);
        expect_refusal(&file, "cut off");
    }
}

static void a_png_chunk_may_claim_four_gibibytes(void **state) {
    (void)state;
    for (uint32_t less = 0; less < 128; less++) {
        struct buffer file = png_with(&(struct buffer){0});
        write_big_endian32(file.data + file.size - PNG_END_SIZE, UINT32_MAX - less);
        expect_upright_picture(&file, 1);
    }
}

static void an_apng_frame_may_lie_four_gibibytes_away(void **state) {
    (void)state;
    for (int field = 12; field <= 16; field += 4) {
        uint8_t control[26] = {[7] = 2, [11] = 2};
        write_big_endian32(control + field, UINT32_MAX);
        struct buffer chunks = {0};
        png_chunk_add(&chunks, "acTL", BYTES_OF("\0\0\0\1\0\0\0\0"));
        png_chunk_add(&chunks, "fcTL", (struct bytes){control, sizeof control});
        struct buffer file = png_with(&chunks);
        expect_refusal(&file, "outside the picture");
    }
}

/* JPEGs read their Exif through the same function. */
static void exif_may_point_four_gibibytes_away(void **state) {
    (void)state;
    for (uint32_t less = 0; less < 16; less++) {
        uint8_t tiff[24] = {'M', 'M', 0, '*'};
        write_big_endian32(tiff + 4, UINT32_MAX - less);
        struct buffer chunks = {0};
        png_chunk_add(&chunks, "eXIf", (struct bytes){tiff, sizeof tiff});
        struct buffer file = png_with(&chunks);
        expect_upright_picture(&file, 0);
    }
}

static void a_frame_may_claim_a_multiple_of_four_gibipixels(void **state) {
    (void)state;
    const int sides[][2] = {{1 << 16, 1 << 16}, {1 << 30, 4}, {-1, -1}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct buffer file = {0};
        png_chunk_begin_file(&file, sides[i][0], sides[i][1], PNG_RGBA);
        expect_refusal(&file, "64 Mpixel");
    }
}

static void frames_may_add_up_to_more_than_four_gibipixels(void **state) {
    (void)state;
    struct buffer file = {0};
    ADD_LITERAL(&file, "GIF89a\0\x20\0\x20\0\0\0");
    for (int frame = 0; frame < 65; frame++)
        ADD_LITERAL(&file, ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0");
    ADD_LITERAL(&file, ";");
    expect_refusal(&file, "4 Gpixel");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_webp_chunk_may_claim_four_gibibytes),
        cmocka_unit_test(a_png_chunk_may_claim_four_gibibytes),
        cmocka_unit_test(an_apng_frame_may_lie_four_gibibytes_away),
        cmocka_unit_test(exif_may_point_four_gibibytes_away),
        cmocka_unit_test(a_frame_may_claim_a_multiple_of_four_gibipixels),
        cmocka_unit_test(frames_may_add_up_to_more_than_four_gibipixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
