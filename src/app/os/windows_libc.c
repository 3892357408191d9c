/* The functions of packaging/portable/windows/missing.h and iconv.h. */
#include "app/os/windows.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

void *reallocarray(void *block, size_t count, size_t size) {
    size_t total;
    return __builtin_mul_overflow(count, size, &total) ? NULL : realloc(block, total ? total : 1);
}

void *memmem(const void *data, size_t size, const void *wanted, size_t length) {
    for (const char *at = data; size >= length; at++, size--)
        if (!length || (*at == *(const char *)wanted && memcmp(at, wanted, length) == 0))
            return (void *)at;
    return NULL;
}

char *strcasestr(const char *text, const char *wanted) {
    for (size_t length = strlen(wanted); strncasecmp(text, wanted, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

struct conversion {
    bool to_utf8, big_endian;
};

iconv_t iconv_open(const char *to, const char *from) {
    static const struct conversion conversions[2][2] = {{{false, false}, {false, true}},
                                                        {{true, false}, {true, true}}};
    bool to_utf8 = text_equal(to, "UTF-8");
    return &conversions[to_utf8][text_equal(to_utf8 ? from : to, "UTF-16BE")];
}

int iconv_close(iconv_t conversion) {
    (void)conversion;
    return 0;
}

static void copy_units(iconv_t conversion, void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((char *)to)[i] = ((const char *)from)[i ^ conversion->big_endian];
}

/* Converts the first `size` bytes, at most 4. Returns the size of the result, or 0 if they are no whole
 * character. */
static size_t convert(iconv_t conversion, const char *in, size_t size, char out[8]) {
    wchar_t units[4];
    if (conversion->to_utf8) {
        copy_units(conversion, units, in, size);
        return (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)size / 2, out, 8, NULL,
                                           NULL);
    }
    size_t made = 2 * (size_t)MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, in, (int)size, units, 4);
    copy_units(conversion, out, units, made);
    return made;
}

size_t iconv(iconv_t conversion, char **in, size_t *in_size, char **out, size_t *room) {
    while (*in_size) {
        char character[8];
        size_t step = conversion->to_utf8 ? 2 : 1, taken = 0, made = 0;
        while (!made && (taken += step) <= 4 && taken <= *in_size)
            made = convert(conversion, *in, taken, character);
        if (!made || made > *room) {
            errno = made ? E2BIG : EILSEQ;
            return (size_t)-1;
        }
        memcpy(*out, character, made);
        *in += taken, *in_size -= taken;
        *out += made, *room -= made;
    }
    return 0;
}
