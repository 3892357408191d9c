/* Faults that `make fuzz` brought to light, each cut down to its cause. */
#include "picture/codec/reader.h"
#include "support/testing.h"

#include <string.h>

#define ADD_LITERAL(buffer, literal) buffer_add(buffer, literal, sizeof(literal) - 1)

static void add_segment(struct buffer *file, uint8_t marker, const uint8_t *data, size_t size) {
    buffer_add(file, (uint8_t[]){0xFF, marker, (uint8_t)((size + 2) >> 8), (uint8_t)(size + 2)}, 4);
    buffer_add(file, data, size);
}

/* Code 0 stands for `symbol`. `extra` codes of 15 and 16 bits follow it. */
static void add_table(struct buffer *file, uint8_t number, uint8_t symbol, int extra) {
    uint8_t table[17 + 512] = {number, 1, [15] = (uint8_t)(extra / 2), (uint8_t)(extra - extra / 2), symbol};
    add_segment(file, 0xC4, table, 18 + (size_t)extra);
}

static void add_quantizers(struct buffer *file, uint8_t value) {
    uint8_t table[65] = {0};
    memset(table + 1, value, 64);
    add_segment(file, 0xDB, table, sizeof table);
}

static void add_scan(struct buffer *file) {
    add_segment(file, 0xDA, (uint8_t[]){1, 1, 0, 0, 63, 0}, 6);
    buffer_add_char(file, 0x3F);
}

/* A mid-grey JPEG of 8x8, without its end. */
static struct buffer begin_jpeg(void) {
    struct buffer file = {0};
    ADD_LITERAL(&file, "\xFF\xD8");
    add_quantizers(&file, 255);
    add_segment(&file, 0xC0, (uint8_t[]){8, 0, 8, 0, 8, 1, 1, 0x11, 0}, 9);
    add_table(&file, 0x00, 0, 0);
    add_table(&file, 0x10, 0, 0);
    add_scan(&file);
    return file;
}

/* Ends and frees the file. With no `error`, it must be grey. */
static void expect_jpeg(struct buffer *file, const char *error) {
    ADD_LITERAL(file, "\xFF\xD9");
    struct diag diag = {0};
    struct image image;
    bool ok = reader_first_frame(buffer_bytes(file), &image, &diag);
    if (error) {
        char *words = message_words(diag.count ? diag.items[0].message : NULL, NULL);
        REQUIRE(!ok && strstr(words, error), "no error about %s", error);
        free(words);
    } else {
        REQUIRE(ok, "%s", diag.items[0].message);
        assert_memory_equal(&image_row(&image, 7)[7], ((uint8_t[]){128, 128, 128, 255}), 4);
    }
    image_free(&image);
    diag_free(&diag);
    buffer_free(file);
}

static void a_jpeg_table_with_too_many_codes_is_refused(void **state) {
    (void)state;
    const int counts[] = {255, 256, 500};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct buffer file = begin_jpeg();
        add_table(&file, 0x10, 0, counts[i] - 1);
        expect_jpeg(&file, counts[i] > 255 ? "Huffman tables" : NULL);
    }
}

static void a_jpeg_table_cannot_reach_past_its_segment(void **state) {
    (void)state;
    struct buffer file = begin_jpeg();
    add_segment(&file, 0xC4, (uint8_t[]){0x10}, 1);
    memset(buffer_extend(&file, 16), 0xFE, 16);
    expect_jpeg(&file, "Huffman tables");
}

static void a_jpeg_comment_may_hold_what_looks_like_a_table(void **state) {
    (void)state;
    struct buffer file = begin_jpeg(), comment = {0};
    add_table(&comment, 0x10, 0, 500);
    add_segment(&file, 0xFE, comment.data, comment.size);
    buffer_free(&comment);
    expect_jpeg(&file, NULL);
}

static void a_jpeg_has_a_limit_of_scans(void **state) {
    (void)state;
    for (int scans = 100; scans <= 101; scans++) {
        struct buffer file = begin_jpeg();
        for (int i = 1; i < scans; i++)
            add_scan(&file);
        expect_jpeg(&file, scans > 100 ? "limit of 100 scans" : NULL);
    }
}

/* One scan has too few bits for a coefficient. The next paints over it. */
static void a_jpeg_scan_may_end_inside_a_coefficient(void **state) {
    (void)state;
    struct buffer file = begin_jpeg();
    add_quantizers(&file, 1); /* keeps every coefficient within 16 bits */
    add_table(&file, 0x01, 15, 0);
    add_segment(&file, 0xC4, (uint8_t[]){0x11, [16] = 1, 0x0F}, 18);
    add_segment(&file, 0xDA, (uint8_t[]){1, 1, 0x11, 0, 63, 0}, 6);
    ADD_LITERAL(&file, "\0\0\0\0");
    add_scan(&file);
    expect_jpeg(&file, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jpeg_table_with_too_many_codes_is_refused),
        cmocka_unit_test(a_jpeg_table_cannot_reach_past_its_segment),
        cmocka_unit_test(a_jpeg_comment_may_hold_what_looks_like_a_table),
        cmocka_unit_test(a_jpeg_has_a_limit_of_scans),
        cmocka_unit_test(a_jpeg_scan_may_end_inside_a_coefficient),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
