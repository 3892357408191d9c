#include "fuzz/fuzz.h"

#include <string.h>

struct bytes fuzz_take_settings(struct bytes *input, size_t size) {
    size = size < input->size ? size : input->size;
    input->size -= size;
    return (struct bytes){input->data + input->size, size};
}

int fuzz_choose(struct bytes *settings, int low, int high) {
    if (!settings->size)
        return low;
    settings->size--;
    return low + *settings->data++ % (high - low + 1);
}

struct bytes fuzz_take_until(struct bytes *input, const char *mark) {
    const uint8_t *found = memmem(input->data, input->size, mark, strlen(mark));
    struct bytes part = {input->data, found ? (size_t)(found - input->data) : input->size};
    size_t used = part.size + (found ? strlen(mark) : 0);
    *input = (struct bytes){input->data + used, input->size - used};
    return part;
}

struct bytes fuzz_isolate(struct bytes bytes) {
    return (struct bytes){memcpy(mem_alloc(bytes.size, 1), bytes.data, bytes.size), bytes.size};
}
