#include "base/util/utf8.h"

#include <string.h>
#include <utf8proc.h>

#define LONGEST_CHARACTER 4

uint32_t utf8_next(const char **text) {
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate(
        (const utf8proc_uint8_t *)*text, (utf8proc_ssize_t)strnlen(*text, LONGEST_CHARACTER), &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER;
}

void utf8_add(struct buffer *buffer, uint32_t character) {
    utf8proc_uint8_t bytes[LONGEST_CHARACTER];
    buffer_add(buffer, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes));
}

char *utf8_repair(const char *text) {
    struct buffer repaired = {0};
    while (*text)
        utf8_add(&repaired, utf8_next(&text));
    return buffer_take(&repaired);
}

bool utf8_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0x2028 ||
           character == 0x2029;
}

bool utf8_is_format(uint32_t character) {
    return utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_CF;
}

bool utf8_is_private(uint32_t character) {
    return (character >= 0xE000 && character <= 0xF8FF) || character >= 0xF0000;
}

int utf8_width(uint32_t character) {
    return utf8proc_charwidth((utf8proc_int32_t)character);
}

bool utf8_is_word_character(uint32_t character) {
    return strchr("LMN", utf8proc_category_string((utf8proc_int32_t)character)[0]) != NULL;
}

char *utf8_lower(const char *text) {
    struct buffer lower = {0};
    while (*text)
        utf8_add(&lower, (uint32_t)utf8proc_tolower((utf8proc_int32_t)utf8_next(&text)));
    return buffer_take(&lower);
}
