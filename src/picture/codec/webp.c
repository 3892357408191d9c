/* Still and animated WebP, composed by libwebp. */
#include "picture/codec/decoder.h"

#include <webp/demux.h>

#define RIFF_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

struct webp_reader {
    struct reader reader;
    struct buffer repaired; /* the whole chunks of a file that is cut off */
    WebPData data;
    WebPAnimDecoder *decoder;
    uint8_t *canvas;
    int shown; /* -1 for none */
};

static bool start_decoder(struct webp_reader *self) {
    WebPAnimDecoderOptions options;
    if (WebPAnimDecoderOptionsInit(&options)) {
        options.color_mode = MODE_RGBA;
        self->decoder = WebPAnimDecoderNew(&self->data, &options);
    }
    return self->decoder ||
           diag_error(self->reader.diag, "the WebP is damaged, or too large for memory; export it again");
}

static bool webp_read(struct reader *reader, int index, struct frame *frame) {
    struct webp_reader *self = (struct webp_reader *)reader;
    if (!self->decoder && !start_decoder(self))
        return false;
    if (index < self->shown) {
        WebPAnimDecoderReset(self->decoder);
        self->shown = -1;
    }
    for (int end_ms; self->shown < index; self->shown++)
        if (!WebPAnimDecoderGetNext(self->decoder, &self->canvas, &end_ms))
            return diag_error(reader->diag, "frame %d is damaged; download or export the file again",
                              self->shown + 1);
    struct image image = {(union pixel *)self->canvas, reader->outline.width, reader->outline.height,
                          reader->outline.width};
    *frame = (struct frame){image, image_bounds(&image), false};
    return true;
}

static void webp_release(struct reader *reader) {
    struct webp_reader *self = (struct webp_reader *)reader;
    WebPAnimDecoderDelete(self->decoder);
    buffer_free(&self->repaired);
}

/* libwebp refuses a file that is cut off, where a browser plays the frames that came. */
static void keep_whole_chunks(struct webp_reader *self, struct bytes bytes) {
    size_t end = RIFF_HEADER_SIZE;
    while (end + CHUNK_HEADER_SIZE <= bytes.size) {
        uint64_t size = read_little_endian(bytes.data + end + 4, 4),
                 next = end + CHUNK_HEADER_SIZE + size + size % 2;
        if (next > bytes.size)
            break;
        end = (size_t)next;
    }
    buffer_add(&self->repaired, bytes.data, end);
    for (int i = 0; i < 4; i++)
        self->repaired.data[4 + i] = (uint8_t)((end - CHUNK_HEADER_SIZE) >> 8 * i);
    self->data = (WebPData){self->repaired.data, end};
}

static bool scan(struct reader *reader, const WebPDemuxer *demuxer) {
    bool ok = decoder_set_size(reader, WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                               WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT));
    WebPIterator frame;
    for (int more = WebPDemuxGetFrame(demuxer, 1, &frame); ok && more; more = WebPDemuxNextFrame(&frame))
        ok = decoder_add_frame(reader, decoder_browser_delay((uint64_t)frame.duration * 1000));
    WebPDemuxReleaseIterator(&frame);
    return ok;
}

bool webp_open(struct reader **opened, struct bytes bytes, struct diag *diag) {
    struct webp_reader *self = mem_alloc(1, sizeof *self);
    self->reader = (struct reader){.diag = diag, .read = webp_read, .release = webp_release};
    self->data = (WebPData){bytes.data, bytes.size};
    self->shown = -1;
    *opened = &self->reader;
    bool cut_off = (uint64_t)read_little_endian(bytes.data + 4, 4) + CHUNK_HEADER_SIZE > bytes.size;
    if (cut_off)
        keep_whole_chunks(self, bytes);
    WebPDemuxer *demuxer = WebPDemux(&self->data);
    bool ok = !demuxer || scan(&self->reader, demuxer);
    WebPDemuxDelete(demuxer);
    if (ok && cut_off)
        return decoder_report_cut_off(&self->reader);
    return ok && (self->reader.outline.frame_count ||
                  diag_error(diag, "the WebP is damaged; download or export it again"));
}
