/* Each new entry of LZW's table is the string that was just written plus the first index of the next one,
 * and those bytes already lie side by side in the output. So an entry is only a start and a length, and
 * decoding a code is one copy from earlier output. The single indexes, with which the table starts, are
 * written in front of the output so that they are copied in the same way. */
#include "picture/codec/lzw.h"

#include <string.h>

#define TABLE_SIZE 4096
#define MOST_BITS 12
#define CHUNK 32

/* A run of earlier output. */
struct string {
    uint32_t start, length;
};

static inline unsigned code_at(const uint8_t *codes, size_t bit, int bits) {
    const uint8_t *at = codes + bit / 8;
    uint32_t word = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    return word >> bit % 8 & ((1u << bits) - 1);
}

/* Copies whole chunks for speed, so it may write up to CHUNK bytes past the end. */
static inline void copy_string(uint8_t *to, const uint8_t *from, size_t length) {
    size_t done = 0;
    do {
        uint8_t chunk[CHUNK];
        memcpy(chunk, from + done, CHUNK);
        memcpy(to + done, chunk, CHUNK);
        done += CHUNK;
    } while (done < length);
}

struct lzw_result lzw_decode(const uint8_t *codes, size_t size, int root_bits, uint8_t *out, size_t wanted) {
    uint8_t *base = out - LZW_OUTPUT_LEAD;
    const unsigned clear = 1u << root_bits, stop = clear + 1;
    struct string table[TABLE_SIZE + 1];
    for (unsigned i = 0; i < clear; i++) {
        base[i] = (uint8_t)i;
        table[i] = (struct string){i, 1};
    }

    /* `newest` is the entry that the code being read completes. After a clear there is none: it is `stop`. */
    unsigned newest = stop;
    int bits = root_bits + 1;
    size_t at = LZW_OUTPUT_LEAD, end = LZW_OUTPUT_LEAD + wanted;
    for (size_t bit = 0; at < end && bit + (size_t)bits <= size * 8;) {
        unsigned code = code_at(codes, bit, bits);
        bit += (size_t)bits;
        if (code - clear <= 1) {
            if (code == stop)
                break;
            newest = stop;
            bits = root_bits + 1;
            continue;
        }
        if (code > newest)
            return (struct lzw_result){at - LZW_OUTPUT_LEAD, true};

        struct string string =
            table[code]; // NOLINT(clang-analyzer-core.uninitialized.Assign): set up to `newest`
        copy_string(base + at, base + string.start, string.length);
        /* The newest entry ends with this string's first index, which was not there yet to copy. */
        if (code == newest)
            base[at + string.length - 1] = base[string.start];

        newest += newest < TABLE_SIZE;
        table[newest] = (struct string){(uint32_t)at, string.length + 1};
        bits += newest >> bits && bits < MOST_BITS;
        at += string.length;
    }
    return (struct lzw_result){at < end ? at - LZW_OUTPUT_LEAD : wanted, false};
}
