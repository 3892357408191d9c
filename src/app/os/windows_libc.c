/* The functions of packaging/portable/windows/missing.h and iconv.h. */
#include "app/os/windows.h"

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

static void order_bytes(iconv_t conversion, wchar_t *units, size_t count) {
    for (size_t i = 0; conversion->big_endian && i < count; i++)
        units[i] = __builtin_bswap16(units[i]);
}

size_t iconv(iconv_t conversion, char **in, size_t *in_size, char **out, size_t *room) {
    wchar_t *units = mem_alloc(*in_size + 1, sizeof *units);
    size_t made = 0;
    if (!conversion->to_utf8) {
        made = 2 * (size_t)MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, *in, (int)*in_size, units,
                                               (int)*room / 2);
        order_bytes(conversion, units, made / 2);
        memcpy(*out, units, made);
    } else if (*in_size % 2 == 0) {
        order_bytes(conversion, memcpy(units, *in, *in_size), *in_size / 2);
        made = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)*in_size / 2, *out,
                                           (int)*room, NULL, NULL);
    }
    free(units);
    *room -= made;
    return made || !*in_size ? 0 : (size_t)-1;
}
