#include "encode.h"
#include "palette.h"

#include <gif_lib.h>

static int add_bytes(GifFileType *gif, const GifByteType *data, int size) {
    buffer_add(gif->UserData, data, size);
    return size;
}

static bool put_header(GifFileType *gif, const struct image *frame, const struct palette *palette) {
    GifColorType colors[256] = {0};
    for (int i = 0; i < palette->count; i++)
        colors[i] = (GifColorType){palette->colors[i].r, palette->colors[i].g, palette->colors[i].b};
    int bits = GifBitSize(palette->count + 1);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, frame->width, frame->height, 8, palette->count, &map) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") && EGifPutExtensionBlock(gif, 3, "\1\0\0") &&
           EGifPutExtensionTrailer(gif);
}

/* The index after the palette's last is the transparent one. */
static bool put_frame(GifFileType *gif, const struct film *film, int index, const struct palette *palette,
                      bool changes_only) {
    const struct image *frame = &film->frames[index];
    const struct image *before = changes_only && index > 0 ? frame - 1 : NULL;
    GraphicsControlBlock control = {.DisposalMode = changes_only ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
                                    .DelayTime = film->delays[index] / 10,
                                    .TransparentColor = palette->count};
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    bool written = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
                   EGifPutImageDesc(gif, 0, 0, frame->width, frame->height, false, NULL);
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; written && x < frame->width; x++) {
            union pixel pixel = image_row(frame, y)[x];
            bool skipped = !is_shown(pixel) || (before && image_row(before, y)[x].word == pixel.word);
            written = EGifPutPixel(gif, skipped ? palette->count : palette_nearest(palette, pixel));
        }
    }
    return written;
}

static bool encode(struct buffer *out, const struct film *film, int colors, bool changes_only) {
    int error;
    GifFileType *gif = EGifOpen(out, add_bytes, &error);
    if (!gif)
        return false;
    struct palette palette = palette_choose(&film->sheet, colors);
    bool written = put_header(gif, &film->frames[0], &palette);
    for (int i = 0; written && i < film->count; i++)
        written = put_frame(gif, film, i, &palette, changes_only);
    return EGifCloseFile(gif, &error) && written;
}

bool encode_gif(struct buffer *out, const struct film *film) {
    return encode(out, film, 95, false);
}

bool encode_backed_gif(struct buffer *out, const struct film *film) {
    return encode(out, film, 255, true);
}
