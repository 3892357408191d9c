/* Allocation that does not return failure: if memory runs out, the work in hand is given up (see
 * host_attempt), or else the process ends with status 1. Outputs are only ever renamed into place, so that is
 * as safe as being killed. Blocks whose size an input file dictates use calloc and report failure instead. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Appends to a malloc'ed array that starts as NULL, with 0 items, and is only ever grown by this. */
#define APPEND(items, count, ...)                                                                            \
    ((items) = mem_grow(items, count, sizeof *(items)), (items)[count] = (__VA_ARGS__), (void)(count)++)

/* Gives up the work in hand. Each platform defines it, in src/app/os or src/app/wasm. */
_Noreturn void mem_exhausted(void);

/* Returns `block`, or gives up if it is NULL. For what libraries allocate. */
__attribute__((returns_nonnull)) void *mem_check(void *block);

/* Zeroed room for `count` items. Free it with free(), like everything below. */
__attribute__((returns_nonnull)) void *mem_alloc(size_t count, size_t size);

/* Makes room for one item after `count`. Use APPEND. */
__attribute__((returns_nonnull)) void *mem_grow(void *items, size_t count, size_t size);

/* A copy with a zero byte after it. */
__attribute__((returns_nonnull)) void *mem_copy(const void *data, size_t size);

__attribute__((returns_nonnull)) char *mem_string(const char *text);
__attribute__((returns_nonnull)) char *mem_format(const char *format, ...) PRINTF_LIKE(1);
__attribute__((returns_nonnull)) char *mem_vformat(const char *format, va_list arguments);
