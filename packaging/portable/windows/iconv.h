/* Windows has no iconv. src/app/os/windows_libc.c gives one between UTF-8 and UTF-16LE or UTF-16BE.
 * It converts all of the text or none, and changes only `room`. */
#pragma once

#include <stddef.h>

typedef const struct conversion *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t conversion, char **in, size_t *in_size, char **out, size_t *room);
int iconv_close(iconv_t conversion);
