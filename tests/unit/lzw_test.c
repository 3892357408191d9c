/* Our LZW decoder against giflib's own. */
#include "picture/codec/gif_file.h"
#include "support/testing.h"

#include "support/random.h"

#include <string.h>

#define MOST_PIXELS (300 * 300)

static int take_bytes(GifFileType *gif, GifByteType *out, int wanted) {
    struct bytes *rest = gif->UserData;
    size_t size = (size_t)wanted < rest->size ? (size_t)wanted : rest->size;
    memcpy(out, rest->data, size);
    *rest = (struct bytes){rest->data + size, rest->size - size};
    return (int)size;
}

static int give_bytes(GifFileType *gif, const GifByteType *data, int size) {
    buffer_add(gif->UserData, data, (size_t)size);
    return size;
}

static void decode_with_giflib(struct bytes file, uint8_t *indexes, int count) {
    int error;
    GifRecordType type;
    GifFileType *gif = DGifOpen(&file, take_bytes, &error);
    REQUIRE(gif && DGifGetRecordType(gif, &type) && DGifGetImageDesc(gif) && DGifGetLine(gif, indexes, count),
            "giflib refused it");
    DGifCloseFile(gif, &error);
}

static void expect_same_as_giflib(struct bytes file, int count, int seed) {
    uint8_t *wanted = mem_alloc((size_t)count, 1);
    decode_with_giflib(file, wanted, count);
    struct diag diag = {0};
    struct reader reader = {.diag = &diag};
    struct gif_file ours = {0};
    struct gif_pixels pixels;
    assert_true(gif_file_scan(&ours, file, &reader));
    gif_file_decode(&ours, &ours.frames[0], &pixels);
    REQUIRE(pixels.count == (size_t)count && memcmp(pixels.indexes, wanted, pixels.count) == 0,
            "seed %d differs", seed);
    gif_file_close(&ours);
    free(reader.outline.delays_us);
    free(wanted);
}

/* Noise fills the table and clears it; long runs make strings that end in themselves. */
static void equals_giflib_on_encoded_pictures(void **state) {
    (void)state;
    for (int seed = 0; seed < 200; seed++) {
        struct random random = {(uint64_t)seed};
        int bits = 1 + seed % 8, width = random_between(&random, 1, 300),
            height = random_between(&random, 1, 300), error;
        uint8_t *indexes = mem_alloc(MOST_PIXELS, 1);
        for (int i = 1, run_length = 1 << random_between(&random, 0, 16); i < width * height; i++)
            indexes[i] = random_one_in(&random, run_length) ? (uint8_t)(random_next(&random) % (1u << bits))
                                                            : indexes[i - 1];
        struct buffer file = {0};
        GifFileType *gif = EGifOpen(&file, give_bytes, &error);
        ColorMapObject *colors = GifMakeMapObject(1 << bits, NULL);
        assert_true(EGifPutScreenDesc(gif, width, height, bits, 0, colors) &&
                    EGifPutImageDesc(gif, 0, 0, width, height, false, NULL) &&
                    EGifPutLine(gif, indexes, width * height));
        EGifCloseFile(gif, &error);
        GifFreeMapObject(colors);
        expect_same_as_giflib(buffer_bytes(&file), width * height, seed);
        buffer_free(&file);
        free(indexes);
    }
}

static void put_code(struct buffer *codes, size_t *bit, unsigned code, int bits) {
    for (int i = 0; i < bits; i++, ++*bit) {
        if (*bit % 8 == 0)
            buffer_add_char(codes, 0);
        codes->data[*bit / 8] |= (uint8_t)((code >> i & 1) << *bit % 8);
    }
}

/* Some encoders never clear a full table, or start without a clear. giflib's does neither, so these are
 * random valid codes. Every code gives at least one pixel. */
static void equals_giflib_when_the_table_is_never_cleared(void **state) {
    (void)state;
    for (int seed = 0; seed < 20; seed++) {
        struct random random = {(uint64_t)seed};
        struct buffer codes = {0}, file = {0};
        size_t bit = 0;
        for (int i = 0, newest = 257, bits = 9; i < 200 * 200; i++) {
            int code = random_between(&random, 0, newest < 4096 ? newest : 4095);
            put_code(&codes, &bit, (unsigned)(code == 256 || code == 257 ? 7 : code), bits);
            newest += newest < 4096;
            bits += newest >> bits && bits < 12;
        }
        const char head[] = "GIF89a\xC8\0\xC8\0\0\0\0,\0\0\0\0\xC8\0\xC8\0\0\x08";
        buffer_add(&file, head, sizeof head - 1);
        for (size_t at = 0; at < codes.size; at += 255) {
            size_t size = codes.size - at < 255 ? codes.size - at : 255;
            buffer_add_char(&file, (char)size);
            buffer_add(&file, codes.data + at, size);
        }
        buffer_add(&file, "\0;", 2);
        expect_same_as_giflib(buffer_bytes(&file), 200 * 200, seed);
        buffer_free(&file);
        buffer_free(&codes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_giflib_on_encoded_pictures),
        cmocka_unit_test(equals_giflib_when_the_table_is_never_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
