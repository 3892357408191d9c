#include "picture/codec/png_chunk.h"

#include <libdeflate.h>
#include <string.h>

#define FRAMING 12 /* length, type and checksum */
#define BIT_DEPTH_AT 8

bool png_chunk_next(struct bytes file, size_t *offset, struct png_chunk *chunk) {
    if (*offset + FRAMING > file.size)
        return false;
    const uint8_t *at = file.data + *offset;
    size_t size = read_big_endian(at, 4);
    if (size > file.size - *offset - FRAMING)
        return false;
    *chunk = (struct png_chunk){.data = {at + 8, size}};
    memcpy(chunk->type, at + 4, 4);
    *offset += size + FRAMING;
    return true;
}

struct bytes png_chunk_strip(struct arena *arena, struct bytes file) {
    if (!bytes_have(file, 0, PNG_SIGNATURE))
        return file;
    struct buffer out = {0};
    buffer_add(&out, file.data, PNG_SIGNATURE_SIZE);
    struct png_chunk chunk;
    bool has_pixels = false, has_ended = false;
    for (size_t start = PNG_SIGNATURE_SIZE, end = start; !has_ended && png_chunk_next(file, &end, &chunk);
         start = end) {
        /* The chunks that a decoder cannot do without start with a capital. */
        if (chunk.type[0] < 'a' || strcmp(chunk.type, "tRNS") == 0)
            buffer_add(&out, file.data + start, end - start);
        has_pixels = has_pixels || strcmp(chunk.type, "IDAT") == 0;
        has_ended = strcmp(chunk.type, "IEND") == 0;
    }
    struct bytes stripped = {.size = out.size};
    stripped.data = arena_keep(arena, buffer_take(&out));
    return has_pixels ? stripped : file;
}

void png_chunk_add(struct buffer *file, const char *type, struct bytes data) {
    size_t start = file->size;
    write_big_endian32(buffer_extend(file, 4), (uint32_t)data.size);
    buffer_add(file, type, 4);
    buffer_add(file, data.data, data.size);
    uint32_t checksum = libdeflate_crc32(0, file->data + start + 4, data.size + 4);
    write_big_endian32(buffer_extend(file, 4), checksum);
}

void png_chunk_begin_file(struct buffer *file, int width, int height, enum png_color_type type) {
    uint8_t header[PNG_HEADER_SIZE] = {[BIT_DEPTH_AT] = 8, (uint8_t)type};
    write_big_endian32(header, (uint32_t)width);
    write_big_endian32(header + 4, (uint32_t)height);
    buffer_add_string(file, PNG_SIGNATURE);
    png_chunk_add(file, "IHDR", (struct bytes){header, sizeof header});
}

void png_chunk_deflate(struct buffer *data, struct bytes rows, int level) {
    struct libdeflate_compressor *deflater = mem_check(libdeflate_alloc_compressor(level));
    size_t start = data->size, room = libdeflate_zlib_compress_bound(deflater, rows.size);
    size_t size = libdeflate_zlib_compress(deflater, rows.data, rows.size, buffer_extend(data, room), room);
    buffer_cut(data, start + size);
    libdeflate_free_compressor(deflater);
}
