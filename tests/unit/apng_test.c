/* What the APNG writer stores, the reader gives back. */
#include "picture/codec/apng_encode.h"
#include "picture/codec/reader.h"
#include "support/testing.h"

#define FRAMES 6

static void frames_and_delays_come_back(void **state) {
    (void)state;
    const uint32_t given[FRAMES] = {33333, 40000, 60000, 5000, 2500000, 700000000};
    const uint32_t kept[FRAMES - 1] = {33333, 100000, 11000, 2500000, 700000000};
    struct image frames[FRAMES];
    struct apng apng = {0};
    for (int i = 0; i < FRAMES; i++) {
        frames[i] = image_new(9, 7);
        if (i > 0)
            image_paste(&frames[i], 0, 0, &frames[i - 1]);
        if (i != 2) {
            image_row(&frames[i], i)[i + 1] =
                (union pixel){{200, (uint8_t)(40 * i), 7, (uint8_t)(255 - 50 * i)}};
            image_row(&frames[i], 0)[1].word = i % 2 ? 0 : image_row(&frames[0], 0)[1].word;
        }
        apng_add(&apng, &frames[i], given[i]);
    }
    struct buffer file = {0};
    apng_finish(&apng, &file);

    struct diag diag = {0};
    struct reader *reader = reader_open(buffer_bytes(&file), &diag);
    REQUIRE(reader && !diag.count, "the file does not open cleanly");
    assert_int_equal(reader->outline.frame_count, FRAMES - 1);
    assert_memory_equal(reader->outline.delays_us, kept, sizeof kept);
    for (int i = 0; i < FRAMES; i++) {
        struct frame frame;
        assert_true(reader_read(reader, i - (i >= 2), &frame));
        for (int y = 0; y < 7; y++)
            assert_memory_equal(image_row(&frame.image, y), image_row(&frames[i], y),
                                9 * sizeof(union pixel));
        image_free(&frames[i]);
    }
    reader_close(reader);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(frames_and_delays_come_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
