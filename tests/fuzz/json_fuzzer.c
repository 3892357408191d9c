/* The lenient JSON reader, against jansson where the text is standard, and against its own splicing. */
#include "base/util/json_lenient.h"
#include "fuzz/fuzz.h"

#include <string.h>

static void check_splice(struct bytes text, const json_t *value) {
    const json_t *list = json_object_get(value, "providers");
    json_t *items = json_pack("[s]", "added");
    for (int first = 0; first < 2; first++) {
        struct buffer out = {0};
        json_error_t error;
        unsigned liberties = 0;
        CHECK(json_splice_list(text, "providers", items, first, &out) == json_is_array(list));
        if (json_is_array(list)) {
            json_t *again = json_parse_lenient(buffer_bytes(&out), &liberties, &error);
            json_t *longer = json_object_get(again, "providers");
            size_t at = first ? 0 : json_array_size(list);
            CHECK(again && !liberties && json_equal(json_array_get(longer, at), json_array_get(items, 0)));
            json_array_remove(longer, at);
            CHECK(json_equal(again, value));
            json_decref(again);
        }
        buffer_free(&out);
    }
    json_decref(items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes text = {data, size};
    json_error_t error;
    unsigned liberties = 0;
    json_t *strict = json_loadb((const char *)data, size, JSON_DECODE_ANY, &error);
    json_t *lenient = json_parse_lenient(text, &liberties, &error);
    CHECK(lenient || *error.text);
    /* Deep nesting is refused, a number near the largest is rounded, and jansson stops at a zero byte. */
    if (strict && lenient && !memchr(data, 0, size))
        CHECK(!liberties && json_typeof(strict) == json_typeof(lenient));
    if (strict && size < 512 && !memchr(data, 0, size) && !memchr(data, 'e', size) &&
        !memchr(data, 'E', size))
        CHECK(json_equal(strict, lenient));
    if (lenient)
        check_splice(text, lenient);
    json_decref(strict);
    json_decref(lenient);
    return 0;
}
