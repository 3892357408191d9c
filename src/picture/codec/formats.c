#include "picture/codec/formats.h"

#include "base/util/text.h"
#include "picture/codec/decoder.h"
#include "picture/codec/png_chunk.h"

/* The first row whose magic fits wins. */
const struct format formats[] = {
    {"GIF", {".gif"}, 0, "GIF8", gif_open},
    {"PNG", {".png", ".apng"}, 0, PNG_SIGNATURE, png_open},
    {"WebP", {".webp"}, 8, "WEBP", webp_open},
    {"JPEG", {".jpg", ".jpeg", ".jfif"}, 0, "\xFF\xD8\xFF", jpeg_open},
    {"AVIF", {".avif", ".avifs"}, 4, "ftypavi", NULL},
    {"MP4", {".mp4", ".m4v", ".mov"}, 4, "ftyp", NULL},
    {"WebM", {".webm", ".mkv"}, 0, "\x1A\x45\xDF\xA3", NULL},
};

const size_t format_count = COUNT_OF(formats);

const struct format *format_of_name(const char *path) {
    for (size_t i = 0; i < format_count; i++)
        for (const char *const *ending = formats[i].endings; *ending; ending++)
            if (text_ends_with(path, *ending))
                return &formats[i];
    return NULL;
}

const struct format *format_of_content(struct bytes bytes) {
    /* A HEIC photo starts as an MP4 does. */
    if (bytes_have(bytes, 4, "ftyphei"))
        return NULL;
    for (size_t i = 0; i < format_count; i++)
        if (bytes_have(bytes, formats[i].magic_offset, formats[i].magic))
            return &formats[i];
    return NULL;
}

bool format_head_has(struct bytes bytes, size_t head_size, const char *text) {
    for (size_t at = 0; at < bytes.size && at < head_size; at++)
        if (bytes_have(bytes, at, text))
            return true;
    return false;
}
