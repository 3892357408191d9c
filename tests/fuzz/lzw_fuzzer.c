/* The LZW decoder against the textbook's, in buffers with exactly the slack that it asks for. */
#include "fuzz/fuzz.h"
#include "picture/codec/lzw.h"

#include <string.h>

#define TABLE_SIZE 4096
#define MOST_BITS 12

struct chains {
    int clear;
    uint16_t prefix[TABLE_SIZE];
    uint8_t suffix[TABLE_SIZE];
};

static int read_code(struct bytes codes, size_t bit, int bits) {
    int code = 0;
    for (int i = 0; i < bits; i++, bit++)
        code |= (codes.data[bit / 8] >> bit % 8 & 1) << i;
    return code;
}

/* Appends the code's string and returns its first index. */
static uint8_t spell(const struct chains *chains, int code, struct buffer *out) {
    uint8_t string[TABLE_SIZE], *start = string + TABLE_SIZE;
    for (; code >= chains->clear; code = chains->prefix[code])
        *--start = chains->suffix[code];
    *--start = (uint8_t)code;
    buffer_add(out, start, (size_t)(string + TABLE_SIZE - start));
    return *start;
}

/* False at a code that is not in the table. */
static bool decode_plainly(struct bytes codes, int root_bits, size_t wanted, struct buffer *out) {
    struct chains chains = {.clear = 1 << root_bits};
    int bits = root_bits + 1, next = chains.clear + 2, previous = -1;
    for (size_t bit = 0; out->size < wanted && bit + (size_t)bits <= codes.size * 8;) {
        int code = read_code(codes, bit, bits);
        bit += (size_t)bits;
        if (code == chains.clear + 1)
            break;
        if (code == chains.clear) {
            bits = root_bits + 1, next = chains.clear + 2, previous = -1;
            continue;
        }
        if (code > next || (code == next && previous < 0))
            return false;
        uint8_t first = spell(&chains, code == next ? previous : code, out);
        if (code == next)
            buffer_add(out, &first, 1);
        if (previous >= 0 && next < TABLE_SIZE) {
            chains.prefix[next] = (uint16_t)previous;
            chains.suffix[next++] = first;
        }
        bits += next >= 1 << bits && bits < MOST_BITS;
        previous = code;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes codes = {data, size}, settings = fuzz_take_settings(&codes, 3);
    int root_bits = fuzz_choose(&settings, 0, 8);
    size_t wanted = (size_t)fuzz_choose(&settings, 0, 255) << 8;
    wanted |= (size_t)fuzz_choose(&settings, 0, 255);

    uint8_t *padded = memcpy(mem_alloc(codes.size + LZW_INPUT_SLACK, 1), codes.data, codes.size);
    uint8_t *room = mem_alloc(LZW_OUTPUT_LEAD + wanted + LZW_OUTPUT_SLACK, 1), *out = room + LZW_OUTPUT_LEAD;
    struct lzw_result result = lzw_decode(padded, codes.size, root_bits, out, wanted);

    struct buffer expected = {0};
    CHECK(result.invalid == !decode_plainly(codes, root_bits, wanted, &expected));
    if (expected.size > wanted)
        buffer_cut(&expected, wanted);
    CHECK(bytes_equal((struct bytes){out, result.count}, buffer_bytes(&expected)));
    buffer_free(&expected);
    free(room);
    free(padded);
    return 0;
}
