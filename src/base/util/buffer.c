#include "base/util/buffer.h"

#include <string.h>

struct bytes bytes_of_string(const char *text) {
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_equal(struct bytes a, struct bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool bytes_have(struct bytes bytes, size_t offset, const char *text) {
    size_t length = strlen(text);
    return offset < bytes.size && length <= bytes.size - offset &&
           memcmp(bytes.data + offset, text, length) == 0;
}

uint8_t *buffer_extend(struct buffer *buffer, size_t size) {
    if (size >= SIZE_MAX / 2 - buffer->size)
        mem_exhausted();
    size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t capacity = needed > buffer->capacity * 2 ? needed : buffer->capacity * 2;
        buffer->data = mem_check(realloc(buffer->data, capacity));
        buffer->capacity = capacity;
    }
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void buffer_add(struct buffer *buffer, const void *data, size_t size) {
    uint8_t *room = buffer_extend(buffer, size);
    if (size)
        memcpy(room, data, size);
}

void buffer_add_string(struct buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char character) {
    *buffer_extend(buffer, 1) = (uint8_t)character;
}

void buffer_format(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = mem_vformat(format, arguments);
    va_end(arguments);
    buffer_add_string(buffer, text);
    free(text);
}

void buffer_cut(struct buffer *buffer, size_t size) {
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = 0;
}

struct bytes buffer_bytes(const struct buffer *buffer) {
    return (struct bytes){(const uint8_t *)buffer_string(buffer), buffer->size};
}

const char *buffer_string(const struct buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

char *buffer_take(struct buffer *buffer) {
    char *text = buffer->data ? (char *)buffer->data : mem_string("");
    *buffer = (struct buffer){0};
    return text;
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}

uint32_t read_big_endian(const uint8_t *at, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | at[i];
    return value;
}

uint32_t read_little_endian(const uint8_t *at, int size) {
    uint32_t value = 0;
    for (int i = size - 1; i >= 0; i--)
        value = value << 8 | at[i];
    return value;
}

void write_big_endian32(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}
