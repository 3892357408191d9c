/* GIF's LZW. It copies each string from its own earlier output, which is many times faster than giflib's
 * walk along a chain of prefixes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LZW_INPUT_SLACK 8     /* readable bytes needed after the codes */
#define LZW_OUTPUT_LEAD 256   /* writable bytes needed before the output */
#define LZW_OUTPUT_SLACK 4160 /* and after it */

struct lzw_result {
    size_t count; /* indexes decoded, at most those wanted */
    bool invalid; /* it stopped at a code that is not in the table */
};

/* `codes` is a frame's data blocks, joined. `root_bits` is its minimum code size, at most 8. */
struct lzw_result lzw_decode(const uint8_t *codes, size_t size, int root_bits, uint8_t *out, size_t wanted);
