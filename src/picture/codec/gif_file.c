#include "picture/codec/gif_file.h"

#include "base/util/numbers.h"
#include "picture/codec/decoder.h"
#include "picture/codec/lzw.h"

#include <string.h>

#define DISPOSE_PREVIOUS_MISCODED 4 /* some encoders set the wrong bit, and browsers allow it */

struct scan {
    struct gif_file *file;
    struct reader *reader;
    GraphicsControlBlock control; /* for the next frame only */
    uint64_t coded_pixels;
    bool stray_bytes;
};

enum scan_step { SCAN_GOES_ON, SCAN_ENDED, SCAN_CUT_OFF, SCAN_REFUSED };

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int supply_bytes(GifFileType *gif, GifByteType *out, int wanted) {
    struct gif_file *file = gif->UserData;
    size_t left = file->bytes.size - file->position, size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(out, file->bytes.data + file->position, size);
    file->position += size;
    return (int)size;
}

/* Reads a frame's data blocks, into `codes` unless that is NULL. False if the file ends first. */
static bool read_codes(GifFileType *gif, int *root_bits, struct buffer *codes) {
    GifByteType *block = NULL;
    int status = DGifGetCode(gif, root_bits, &block);
    for (; status == GIF_OK && block; status = DGifGetCodeNext(gif, &block))
        if (codes)
            buffer_add(codes, block + 1, block[0]);
    return status == GIF_OK;
}

static size_t area_of(const struct gif_frame *frame) {
    return (size_t)frame->rect.width * (size_t)frame->rect.height;
}

static enum scan_step scan_extension(struct scan *scan) {
    int label = 0;
    GifByteType *block = NULL;
    int status = DGifGetExtension(scan->file->gif, &label, &block);
    if (status == GIF_OK && label == GRAPHICS_EXT_FUNC_CODE && block && block[0] >= 4)
        DGifExtensionToGCB(4, block + 1, &scan->control);
    while (status == GIF_OK && block)
        status = DGifGetExtensionNext(scan->file->gif, &block);
    return status == GIF_OK ? SCAN_GOES_ON : SCAN_CUT_OFF;
}

static enum disposal disposal_of(int mode) {
    if (mode == DISPOSE_PREVIOUS || mode == DISPOSE_PREVIOUS_MISCODED)
        return DISPOSAL_RESTORE;
    return mode == DISPOSE_BACKGROUND ? DISPOSAL_CLEAR : DISPOSAL_KEEP;
}

static enum scan_step scan_image(struct scan *scan) {
    struct gif_file *file = scan->file;
    struct reader *reader = scan->reader;
    GifFileType *gif = file->gif;
    size_t offset = file->position;
    if (DGifGetImageHeader(gif) != GIF_OK)
        return SCAN_CUT_OFF;
    struct rect rect = {gif->Image.Left, gif->Image.Top, gif->Image.Width, gif->Image.Height};
    struct gif_frame frame = {offset, rect, disposal_of(scan->control.DisposalMode),
                              scan->control.TransparentColor, gif->Image.Interlace};
    int count = reader->outline.frame_count, root_bits;
    /* Browsers grow the canvas to hold the first frame, and clip the others. */
    if (count == 0 && !decoder_set_size(reader, (uint64_t)max_int(gif->SWidth, rect.x + rect.width),
                                        (uint64_t)max_int(gif->SHeight, rect.y + rect.height)))
        return SCAN_REFUSED;
    scan->coded_pixels += area_of(&frame);
    if ((area_of(&frame) && !decoder_check_size((uint64_t)rect.width, (uint64_t)rect.height, reader->diag)) ||
        !decoder_check_total(scan->coded_pixels, reader->diag))
        return SCAN_REFUSED;
    APPEND(file->frames, count, frame);
    if (!decoder_add_frame(reader, decoder_browser_delay((uint64_t)scan->control.DelayTime * 10000)))
        return SCAN_REFUSED;
    scan->control = no_control;
    return read_codes(gif, &root_bits, NULL) ? SCAN_GOES_ON : SCAN_CUT_OFF;
}

static enum scan_step scan_record(struct scan *scan) {
    struct gif_file *file = scan->file;
    for (; file->position < file->bytes.size && file->bytes.data[file->position] == 0; file->position++)
        scan->stray_bytes = true;
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    if (DGifGetRecordType(file->gif, &type) != GIF_OK)
        return SCAN_CUT_OFF;
    if (type == TERMINATE_RECORD_TYPE)
        return SCAN_ENDED;
    return type == IMAGE_DESC_RECORD_TYPE ? scan_image(scan) : scan_extension(scan);
}

/* Only decoding tells a frame that was cut from one that lacks just the bytes after it. */
static void drop_partial_frame(struct gif_file *file, struct outline *outline) {
    if (!outline->frame_count)
        return;
    const struct gif_frame *last = &file->frames[outline->frame_count - 1];
    struct gif_pixels pixels;
    gif_file_decode(file, last, &pixels);
    outline->frame_count -= pixels.count < area_of(last);
}

bool gif_file_scan(struct gif_file *file, struct bytes bytes, struct reader *reader) {
    file->bytes = bytes;
    int error = 0;
    file->gif = DGifOpen(file, supply_bytes, &error);
    if (!file->gif)
        return decoder_report_cut_off(reader);
    if (file->gif->SWidth && file->gif->SHeight &&
        !decoder_check_size((uint64_t)file->gif->SWidth, (uint64_t)file->gif->SHeight, reader->diag))
        return false;

    struct scan scan = {.file = file, .reader = reader, .control = no_control};
    enum scan_step step = SCAN_GOES_ON;
    while (step == SCAN_GOES_ON)
        step = scan_record(&scan);
    if (step == SCAN_REFUSED)
        return false;
    if (step == SCAN_CUT_OFF) {
        drop_partial_frame(file, &reader->outline);
        return decoder_report_cut_off(reader);
    }
    if (!reader->outline.frame_count)
        return diag_error(reader->diag, "the GIF holds no frames; download or export it again");
    if (scan.stray_bytes)
        diag_warning(
            reader->diag,
            "the file is damaged by stray bytes between frames, which were passed over; export it again");
    return true;
}

static void read_palette(const GifFileType *gif, union pixel *palette) {
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    for (int i = 0; i < 256; i++) {
        /* Browsers show an index past the palette as black. */
        GifColorType color = map && i < map->ColorCount ? map->Colors[i] : (GifColorType){0};
        palette[i] = (union pixel){{color.Red, color.Green, color.Blue, 255}};
    }
}

void gif_file_decode(struct gif_file *file, const struct gif_frame *frame, struct gif_pixels *pixels) {
    file->position = frame->offset;
    int root_bits = 0;
    buffer_cut(&file->codes, 0);
    if (DGifGetImageHeader(file->gif) == GIF_OK)
        read_codes(file->gif, &root_bits, &file->codes);
    read_palette(file->gif, pixels->palette);

    size_t size = file->codes.size;
    memset(buffer_extend(&file->codes, LZW_INPUT_SLACK), 0, LZW_INPUT_SLACK);
    buffer_cut(&file->indexes, 0);
    uint8_t *out =
        buffer_extend(&file->indexes, LZW_OUTPUT_LEAD + area_of(frame) + LZW_OUTPUT_SLACK) + LZW_OUTPUT_LEAD;
    struct lzw_result result = lzw_decode(file->codes.data, size, min_int(root_bits, 8), out, area_of(frame));
    pixels->indexes = out;
    pixels->count = result.count;
    pixels->invalid = result.invalid;
}

void gif_file_close(struct gif_file *file) {
    int error = 0;
    if (file->gif)
        DGifCloseFile(file->gif, &error);
    free(file->frames);
    buffer_free(&file->codes);
    buffer_free(&file->indexes);
}
