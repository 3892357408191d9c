/* Runs of bytes: borrowed (`bytes`) or owned and growing (`buffer`). */
#pragma once

#include "base/util/memory.h"

#include <stdbool.h>
#include <stdint.h>

struct bytes {
    const uint8_t *data;
    size_t size;
};

/* Starts zeroed. Once anything is added, a zero byte follows the contents. */
struct buffer {
    uint8_t *data;
    size_t size, capacity;
};

struct bytes bytes_of_string(const char *text);
bool bytes_equal(struct bytes a, struct bytes b);

/* Whether the bytes hold `text` at `offset`. */
bool bytes_have(struct bytes bytes, size_t offset, const char *text);

/* Lengthens the buffer by `size` unset bytes and returns the first. */
uint8_t *buffer_extend(struct buffer *buffer, size_t size);

void buffer_add(struct buffer *buffer, const void *data, size_t size);
void buffer_add_string(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char character);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Shortens the buffer to `size`, which is at most its present size. */
void buffer_cut(struct buffer *buffer, size_t size);

/* Views that are valid until the buffer changes. */
struct bytes buffer_bytes(const struct buffer *buffer);
const char *buffer_string(const struct buffer *buffer);

/* Hands the contents, never NULL, to the caller to free, and leaves the buffer empty. */
char *buffer_take(struct buffer *buffer);

void buffer_free(struct buffer *buffer);

/* An unsigned number of `size` bytes, at most 4. */
uint32_t read_big_endian(const uint8_t *at, int size);
uint32_t read_little_endian(const uint8_t *at, int size);
void write_big_endian32(uint8_t *at, uint32_t value);
