/* Text files as editors save them: UTF-8 or UTF-16, with or without a byte order mark. */
#pragma once

#include "base/util/buffer.h"

struct encoding {
    enum { ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } form;
    bool has_mark;
};

/* Appends the file as UTF-8 without its mark, and says what it was. Invalid UTF-8 passes through. */
struct encoding encoding_decode(struct bytes file, struct buffer *text);

/* The reverse. */
void encoding_encode(const char *text, struct encoding encoding, struct buffer *file);
