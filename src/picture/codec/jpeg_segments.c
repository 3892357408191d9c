#include "picture/codec/jpeg_segments.h"

#define MARKER_HUFFMAN_TABLES 0xC4
#define MARKER_FIRST_RESTART 0xD0
#define MARKER_START_OF_IMAGE 0xD8
#define MARKER_END_OF_IMAGE 0xD9
#define MARKER_START_OF_SCAN 0xDA
#define TABLE_HEAD_SIZE 17 /* its number, and how many codes have each length */

/* stb_image 2.27 writes past its arrays for more than 256, and cannot look up the 256th. Real tables have
 * fewer than 180. */
#define MOST_CODES 255

/* A scan of ten bytes makes the decoder visit the whole picture. Real files have about ten scans. */
#define MOST_SCANS 100

static bool tables_fit(struct bytes file, size_t at, size_t end) {
    while (at + TABLE_HEAD_SIZE <= end && end <= file.size) {
        size_t codes = 0;
        for (size_t i = 1; i < TABLE_HEAD_SIZE; i++)
            codes += file.data[at + i];
        if (codes > MOST_CODES)
            return false;
        at += TABLE_HEAD_SIZE + codes;
    }
    return at == end;
}

static bool starts_segment(const uint8_t *at) {
    bool stands_alone = at[1] >= MARKER_FIRST_RESTART && at[1] <= MARKER_START_OF_IMAGE;
    return at[0] == 0xFF && at[1] != 0 && at[1] != 0xFF && !stands_alone;
}

bool jpeg_segments_check(struct bytes file, struct diag *diag) {
    int scans = 0;
    for (size_t at = 0; at + 4 <= file.size;) {
        if (!starts_segment(file.data + at)) {
            at++;
            continue;
        }
        uint8_t marker = file.data[at + 1];
        size_t end = at + 2 + read_big_endian(file.data + at + 2, 2);
        if (marker == MARKER_END_OF_IMAGE)
            break;
        if (marker == MARKER_HUFFMAN_TABLES && !tables_fit(file, at + 4, end))
            return diag_error(diag, "the JPEG's Huffman tables are damaged; download or export it again");
        if (marker == MARKER_START_OF_SCAN && ++scans > MOST_SCANS)
            return diag_error(diag, "the JPEG passes the limit of %d scans; export it as PNG", MOST_SCANS);
        at = end;
    }
    return true;
}
