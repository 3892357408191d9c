#include "picture/codec/reader.h"

#include "base/util/limits.h"
#include "base/util/text.h"
#include "picture/codec/decoder.h"
#include "picture/codec/foreign.h"
#include "picture/codec/formats.h"

#include <assert.h>

struct reader *reader_open(struct bytes bytes, struct diag *diag) {
    const struct format *format = format_of_content(bytes);
    if (!format_is_picture(format)) {
        foreign_explain(bytes, diag);
        return NULL;
    }
    struct reader *reader = NULL;
    bool ok = format->open(&reader, bytes, diag);
    return decoder_finish(reader, ok);
}

bool reader_read(struct reader *reader, int index, struct frame *frame) {
    assert(index >= 0 && index < reader->outline.frame_count);
    return reader->read(reader, index, frame);
}

void reader_close(struct reader *reader) {
    if (!reader)
        return;
    reader->release(reader);
    free(reader->outline.delays_us);
    free(reader);
}

bool reader_copy_frame(struct reader *reader, int index, struct image *image) {
    *image = (struct image){0};
    struct frame frame;
    if (!reader_read(reader, index, &frame) || !decoder_need_canvas(reader, image))
        return false;
    image_paste(image, 0, 0, &frame.image);
    return true;
}

bool reader_first_frame(struct bytes bytes, struct image *image, struct diag *diag) {
    *image = (struct image){0};
    struct reader *reader = reader_open(bytes, diag);
    bool ok = reader && reader_copy_frame(reader, 0, image);
    reader_close(reader);
    return ok;
}

struct reader decoder_wrap(const struct reader *inner,
                           bool (*read)(struct reader *reader, int index, struct frame *frame),
                           void (*release)(struct reader *reader)) {
    struct reader outer = {inner->outline, inner->diag, read, .release = release};
    outer.outline.delays_us =
        mem_copy(inner->outline.delays_us, (size_t)inner->outline.frame_count * sizeof(uint32_t));
    return outer;
}

struct reader *decoder_finish(struct reader *reader, bool ok) {
    if (!ok)
        reader_close(reader);
    return ok ? reader : NULL;
}

bool decoder_check_size(uint64_t width, uint64_t height, struct diag *diag) {
    if (!width || !height)
        return diag_error(diag, "the image has no pixels; export it again");
    if (width * height > MAX_FRAME_PIXELS)
        return diag_error(diag, "%llux%llu pixels pass the limit of 64 Mpixel a frame; scale the image down",
                          (unsigned long long)width, (unsigned long long)height);
    return true;
}

bool decoder_check_total(uint64_t pixels, struct diag *diag) {
    return pixels <= MAX_TOTAL_PIXELS ||
           diag_error(diag,
                      "its frames pass the limit of 4 Gpixel in all; scale the animation down or shorten it");
}

bool decoder_set_size(struct reader *reader, uint64_t width, uint64_t height) {
    if (!decoder_check_size(width, height, reader->diag))
        return false;
    reader->outline.width = (int)width;
    reader->outline.height = (int)height;
    return true;
}

bool decoder_add_frame(struct reader *reader, uint32_t delay_us) {
    struct outline *outline = &reader->outline;
    if (outline->frame_count == MAX_FRAMES)
        return diag_error(reader->diag, "it passes the limit of 10,000 frames; shorten the animation");
    APPEND(outline->delays_us, outline->frame_count, delay_us);
    return decoder_check_total((uint64_t)outline->width * outline->height * outline->frame_count,
                               reader->diag);
}

uint32_t decoder_browser_delay(uint64_t delay_us) {
    return delay_us <= 10000 ? DEFAULT_DELAY_US : delay_us > UINT32_MAX ? UINT32_MAX : (uint32_t)delay_us;
}

bool decoder_need_canvas(struct reader *reader, struct image *canvas) {
    if (!canvas->pixels) {
        /* Rows a power of two apart fight over the same cache lines when they are resampled. */
        int width = reader->outline.width, padding = width % 128 == 0 ? 16 : 0;
        *canvas = image_try_new(width + padding, reader->outline.height);
        canvas->width = width;
    }
    return canvas->pixels || decoder_report_no_memory(reader->diag);
}

bool decoder_report_no_memory(struct diag *diag) {
    return diag_error(diag, "there is not enough memory for its frames; scale it down, or use -j 1");
}

bool decoder_report_cut_off(struct reader *reader) {
    int count = reader->outline.frame_count;
    if (!count)
        return diag_error(reader->diag,
                          "the file is cut off before its first frame ends; download or export it again");
    diag_warning(reader->diag,
                 "the file is cut off or damaged after %d whole {frame|frames}; if there should be more, "
                 "download it again",
                 count);
    return true;
}
