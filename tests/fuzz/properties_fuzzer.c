/* Setting a key of a .properties file gives it that value, and leaves another key's alone. */
#include "base/util/properties.h"
#include "base/util/text.h"
#include "fuzz/fuzz.h"

#define VALUE " https://a/\\\u00E9\U0001F600 "

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct buffer file = {0};
    buffer_add(&file, data, size);
    char *other = properties_get(buffer_bytes(&file), "b");
    properties_set(&file, "a", VALUE);
    char *value = properties_get(buffer_bytes(&file), "a"),
         *other_now = properties_get(buffer_bytes(&file), "b");
    CHECK(value && text_equal(value, VALUE) && !properties_set(&file, "a", VALUE));
    /* The line that was replaced may have been the one that was not UTF-8. */
    bool is_ascii = true;
    for (size_t i = 0; i < size; i++)
        is_ascii = is_ascii && data[i] < 0x80;
    CHECK(!other == !other_now && (!other || !is_ascii || text_equal(other, other_now)));
    free(other);
    free(other_now);
    free(value);
    buffer_free(&file);
    return 0;
}
