/* Read before each of packgen's files: what Linux's C library has and that of Windows lacks. The functions
 * are in src/app/os/windows_libc.c. */
#pragma once

#include <stddef.h>

#define EDQUOT 1122

void *reallocarray(void *block, size_t count, size_t size);
void *memmem(const void *data, size_t size, const void *wanted, size_t length);
char *strcasestr(const char *text, const char *wanted);
