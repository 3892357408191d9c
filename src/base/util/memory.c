#include "base/util/memory.h"

#include <stdio.h>
#include <string.h>

void *mem_check(void *block) {
    if (!block)
        mem_exhausted();
    return block;
}

void *mem_alloc(size_t count, size_t size) {
    return mem_check(calloc(count ? count : 1, size ? size : 1));
}

void *mem_grow(void *items, size_t count, size_t size) {
    /* The capacity is the next power of two, so it need not be stored. */
    if (count & (count - 1))
        return mem_check(items);
    return mem_check(reallocarray(items, count ? count * 2 : 1, size));
}

void *mem_copy(const void *data, size_t size) {
    char *copy = mem_check(malloc(size + 1));
    if (size)
        memcpy(copy, data, size);
    copy[size] = '\0';
    return copy;
}

char *mem_string(const char *text) {
    return mem_check(strdup(text));
}

char *mem_vformat(const char *format, va_list arguments) {
    char *text = NULL;
    return mem_check(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *mem_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = mem_vformat(format, arguments);
    va_end(arguments);
    return text;
}
