#include "base/yaml/encoding.h"

#include "base/util/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#define DOS_END_OF_FILE 0x1A

static const char *const marks[] = {
    [ENCODING_UTF8] = "\xEF\xBB\xBF", [ENCODING_UTF16LE] = "\xFF\xFE", [ENCODING_UTF16BE] = "\xFE\xFF"};

static struct encoding detect(struct bytes file) {
    for (unsigned form = 0; form < COUNT_OF(marks); form++)
        if (bytes_have(file, 0, marks[form]))
            return (struct encoding){form, true};
    /* A manifest starts with an ASCII character, half of which is zero in UTF-16. */
    if (file.size >= 2 && (file.data[0] == 0) != (file.data[1] == 0))
        return (struct encoding){file.data[0] ? ENCODING_UTF16LE : ENCODING_UTF16BE, false};
    return (struct encoding){ENCODING_UTF8, false};
}

static const char *iconv_name(struct encoding encoding) {
    return encoding.form == ENCODING_UTF16LE ? "UTF-16LE" : "UTF-16BE";
}

/* Converts up to the first thing that is no character, and moves `rest` there. */
static void convert(iconv_t converter, struct bytes *rest, struct buffer *out) {
    for (int error = E2BIG; error == E2BIG;) {
        char chunk[256], *from = (char *)rest->data, *to = chunk;
        size_t room = sizeof chunk;
        error = iconv(converter, &from, &rest->size, &to, &room) == (size_t)-1 ? errno : 0;
        rest->data = (const uint8_t *)from;
        buffer_add(out, chunk, sizeof chunk - room);
    }
}

static void decode_utf16(struct bytes rest, struct encoding encoding, struct buffer *text) {
    iconv_t converter = iconv_open("UTF-8", iconv_name(encoding));
    /* Half a surrogate pair, which a comment may hold, is kept as if it were a character. */
    for (convert(converter, &rest, text); rest.size >= 2; convert(converter, &rest, text)) {
        utf8_add(text,
                 (encoding.form == ENCODING_UTF16LE ? read_little_endian : read_big_endian)(rest.data, 2));
        rest = (struct bytes){rest.data + 2, rest.size - 2};
    }
    iconv_close(converter);
}

static void encode_utf16(struct bytes rest, struct encoding encoding, struct buffer *file) {
    iconv_t converter = iconv_open(iconv_name(encoding), "UTF-8");
    for (convert(converter, &rest, file); rest.size >= 3; convert(converter, &rest, file)) {
        unsigned half_pair = 0xD000 | (rest.data[1] & 0x3Fu) << 6 | (rest.data[2] & 0x3Fu);
        uint8_t *out = buffer_extend(file, 2);
        out[encoding.form == ENCODING_UTF16LE] = (uint8_t)(half_pair >> 8);
        out[encoding.form != ENCODING_UTF16LE] = (uint8_t)half_pair;
        rest = (struct bytes){rest.data + 3, rest.size - 3};
    }
    iconv_close(converter);
}

struct encoding encoding_decode(struct bytes file, struct buffer *text) {
    struct encoding encoding = detect(file);
    size_t mark = encoding.has_mark ? strlen(marks[encoding.form]) : 0;
    if (encoding.form != ENCODING_UTF8)
        decode_utf16((struct bytes){file.data + mark, file.size - mark}, encoding, text);
    else if (file.size > mark)
        buffer_add(text, file.data + mark, file.size - mark);
    while (text->size && (text->data[text->size - 1] == 0 || text->data[text->size - 1] == DOS_END_OF_FILE))
        buffer_cut(text, text->size - 1);
    return encoding;
}

void encoding_encode(const char *text, struct encoding encoding, struct buffer *file) {
    if (encoding.has_mark)
        buffer_add_string(file, marks[encoding.form]);
    if (encoding.form == ENCODING_UTF8)
        buffer_add_string(file, text);
    else
        encode_utf16(bytes_of_string(text), encoding, file);
}
