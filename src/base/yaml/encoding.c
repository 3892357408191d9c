#include "base/yaml/encoding.h"

#include <iconv.h>
#include <string.h>

/* The last has no mark, so every file is one of them. */
static const struct encoding {
    const char *mark;
    const char *name; /* for iconv; NULL for UTF-8 */
} encodings[] = {{"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}, {"\xEF\xBB\xBF", NULL}, {"", NULL}};

/* Appends the converted text, which in neither direction is more than twice as long. False if it is not
 * valid. */
static bool convert(const char *to, const char *from, struct bytes text, struct buffer *out) {
    if (!to || !from) {
        buffer_add(out, text.data, text.size);
        return true;
    }
    size_t room = 2 * text.size;
    char *in = (char *)text.data, *end = (char *)buffer_extend(out, room);
    iconv_t converter = iconv_open(to, from);
    bool ok = iconv(converter, &in, &text.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    buffer_cut(out, out->size - room);
    return ok;
}

const struct encoding *encoding_decode(struct bytes file, struct buffer *text, const char *path,
                                       struct diag *diag) {
    const struct encoding *encoding = encodings;
    while (*encoding->mark && !bytes_have(file, 0, encoding->mark))
        encoding++;
    size_t mark = strlen(encoding->mark);
    if (file.size == mark ||
        (convert("UTF-8", encoding->name, (struct bytes){file.data + mark, file.size - mark}, text) &&
         strlen(buffer_string(text)) == text->size))
        return encoding;
    diag_error_in(diag, path,
                  "this is not a text file that packgen can read; check the path, or save the file as UTF-8");
    return NULL;
}

void encoding_encode(const char *text, const struct encoding *encoding, struct buffer *file) {
    buffer_add_string(file, encoding->mark);
    convert(encoding->name, "UTF-8", bytes_of_string(text), file);
}
