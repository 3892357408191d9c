#include "picture/codec/png_file.h"

#include "base/util/text.h"
#include "picture/codec/decoder.h"
#include "picture/codec/png_chunk.h"
#include "picture/codec/stb.h"

#include <libdeflate.h>
#include <string.h>

#define CONTROL_SIZE 26
#define SEQUENCE_NUMBER_SIZE 4
#define HARMLESS_DATA_SIZE 1024 /* inflates to a megabyte at most */

struct scan {
    struct png_file *file;
    struct reader *reader;
    bool animated;
    struct bytes control; /* the fcTL that waits for its data */
};

static bool is_data(const struct png_chunk *chunk) {
    return text_equal(chunk->type, "IDAT") || text_equal(chunk->type, "fdAT");
}

static bool add_frame(struct scan *scan, struct png_frame frame, uint32_t delay_us) {
    int count = scan->reader->outline.frame_count;
    APPEND(scan->file->frames, count, frame);
    return decoder_add_frame(scan->reader, delay_us);
}

static bool add_controlled_frame(struct scan *scan, size_t offset) {
    const struct outline *outline = &scan->reader->outline;
    const uint8_t *control = scan->control.data;
    uint64_t width = read_big_endian(control + 4, 4), height = read_big_endian(control + 8, 4);
    uint64_t x = read_big_endian(control + 12, 4), y = read_big_endian(control + 16, 4);
    uint64_t numerator = read_big_endian(control + 20, 2), denominator = read_big_endian(control + 22, 2);
    scan->control = (struct bytes){0};
    if (!width || !height || x + width > (uint64_t)outline->width || y + height > (uint64_t)outline->height)
        return diag_error(scan->reader->diag, "frame %d lies outside the picture; export the file again",
                          outline->frame_count);
    enum png_dispose dispose = control[24] <= PNG_DISPOSE_PREVIOUS ? control[24] : PNG_DISPOSE_NONE;
    struct png_frame frame = {offset, {(int)x, (int)y, (int)width, (int)height}, dispose, control[25] != 0};
    return add_frame(scan, frame,
                     decoder_browser_delay(numerator * 1000000 / (denominator ? denominator : 100)));
}

static bool scan_chunk(struct scan *scan, const struct png_chunk *chunk, size_t offset) {
    const struct outline *outline = &scan->reader->outline;
    if (text_equal(chunk->type, "PLTE"))
        scan->file->palette = chunk->data;
    else if (text_equal(chunk->type, "tRNS"))
        scan->file->transparency = chunk->data;
    else if (text_equal(chunk->type, "eXIf") && !outline->frame_count) /* browsers ignore a later one */
        scan->file->exif = chunk->data;
    else if (text_equal(chunk->type, "acTL") && !outline->frame_count)
        scan->animated = true;
    else if (text_equal(chunk->type, "fcTL") && scan->animated && chunk->data.size == CONTROL_SIZE)
        scan->control = chunk->data;
    else if (is_data(chunk) && scan->control.data)
        return add_controlled_frame(scan, offset);
    /* An APNG's IDAT without a control is only for programs that cannot animate. */
    else if (is_data(chunk) && !scan->animated && !outline->frame_count)
        return add_frame(
            scan, (struct png_frame){.offset = offset, .rect = {0, 0, outline->width, outline->height}},
            DEFAULT_DELAY_US);
    return true;
}

/* Whether the file ends inside the data of the latest frame. */
static bool ends_in_frame(const struct scan *scan, size_t offset) {
    struct bytes bytes = scan->file->bytes;
    return scan->reader->outline.frame_count && !scan->control.data &&
           (bytes_have(bytes, offset + 4, "IDAT") || bytes_have(bytes, offset + 4, "fdAT"));
}

bool png_file_scan(struct png_file *file, struct bytes bytes, struct reader *reader) {
    file->bytes = bytes;
    size_t offset = PNG_SIGNATURE_SIZE;
    struct png_chunk chunk;
    if (!png_chunk_next(bytes, &offset, &chunk))
        return decoder_report_cut_off(reader);
    if (text_equal(chunk.type, "CgBI"))
        return diag_error(reader->diag,
                          "this is Apple's own kind of PNG, from an iPhone app, which packgen cannot "
                          "read; open it on a Mac or an iPhone and export it as PNG");
    if (!text_equal(chunk.type, "IHDR") || chunk.data.size != PNG_HEADER_SIZE)
        return diag_error(reader->diag, "the PNG's header is damaged; download or export it again");
    file->header = chunk.data;
    if (!decoder_set_size(reader, read_big_endian(chunk.data.data, 4),
                          read_big_endian(chunk.data.data + 4, 4)))
        return false;

    struct scan scan = {.file = file, .reader = reader};
    for (size_t start = offset; png_chunk_next(bytes, &offset, &chunk); start = offset) {
        if (text_equal(chunk.type, "IEND"))
            return reader->outline.frame_count ||
                   diag_error(reader->diag, "the PNG holds no frames; export it again");
        if (!scan_chunk(&scan, &chunk, start))
            return false;
    }
    reader->outline.frame_count -= ends_in_frame(&scan, offset);
    return decoder_report_cut_off(reader);
}

static void gather_data(const struct png_file *file, size_t offset, struct buffer *data) {
    struct png_chunk chunk;
    while (png_chunk_next(file->bytes, &offset, &chunk) && is_data(&chunk)) {
        size_t skip = chunk.type[0] == 'f' ? SEQUENCE_NUMBER_SIZE : 0;
        if (chunk.data.size > skip)
            buffer_add(data, chunk.data.data + skip, chunk.data.size - skip);
    }
}

/* stb_image inflates all that it is given, however small the picture, so a bounded inflater goes first. */
static bool check_inflation(const struct png_file *file, struct rect rect, struct bytes data,
                            struct diag *diag) {
    if (data.size <= HARMLESS_DATA_SIZE)
        return true;
    size_t pixel_size = file->header.data[8] == 16 ? 8 : 4;
    size_t room = ((size_t)rect.width * pixel_size + 8) * (size_t)rect.height + (1 << 16), used = 0;
    uint8_t *scratch = malloc(room);
    if (!scratch)
        return decoder_report_no_memory(diag);
    struct libdeflate_decompressor *inflater = mem_check(libdeflate_alloc_decompressor());
    enum libdeflate_result result =
        libdeflate_deflate_decompress(inflater, data.data + 2, data.size - 2, scratch, room, &used);
    libdeflate_free_decompressor(inflater);
    free(scratch);
    return result == LIBDEFLATE_SUCCESS ||
           diag_error(diag, "the PNG's pixel data is damaged; download or export it again");
}

/* stb_image knows no APNG, so each frame is handed to it as a PNG of its own. */
bool png_file_decode(const struct png_file *file, const struct png_frame *frame, struct image *image,
                     struct diag *diag) {
    uint8_t header[PNG_HEADER_SIZE];
    memcpy(header, file->header.data, sizeof header);
    write_big_endian32(header, (uint32_t)frame->rect.width);
    write_big_endian32(header + 4, (uint32_t)frame->rect.height);

    struct buffer still = {0}, data = {0};
    gather_data(file, frame->offset, &data);
    buffer_add_string(&still, PNG_SIGNATURE);
    png_chunk_add(&still, "IHDR", (struct bytes){header, sizeof header});
    if (file->palette.size) {
        /* In full, as stb_image reads past a short palette. */
        uint8_t palette[3 * 256] = {0};
        memcpy(palette, file->palette.data,
               file->palette.size < sizeof palette ? file->palette.size : sizeof palette);
        png_chunk_add(&still, "PLTE", (struct bytes){palette, sizeof palette});
    }
    bool has_alpha_channel = header[9] & 4;
    if (file->transparency.size && !has_alpha_channel)
        png_chunk_add(&still, "tRNS", file->transparency);
    png_chunk_add(&still, "IDAT", buffer_bytes(&data));
    png_chunk_add(&still, "IEND", (struct bytes){0});

    bool ok = data.size ? check_inflation(file, frame->rect, buffer_bytes(&data), diag)
                        : diag_error(diag, "the PNG has a frame without pixels; export it again");
    buffer_free(&data);
    ok = ok && stb_decode(buffer_bytes(&still), image, diag);
    buffer_free(&still);
    return ok;
}
