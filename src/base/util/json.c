#include "base/util/json.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/utf8.h"

#include <limits.h>
#include <math.h>

json_t *json_parse_any(struct bytes bytes, size_t flags, json_error_t *error) {
    /* Fonts mark unused cells with U+0000. */
    json_t *value =
        json_loadb(bytes.size ? (const char *)bytes.data : "", bytes.size, JSON_ALLOW_NUL | flags, error);
    if (value)
        return value;
    enum json_error_code code = json_error_code(error);
    snprintf(error->text, sizeof error->text, "%s",
             code == json_error_premature_end_of_input ? MESSAGE("it ends too soon")
             : code == json_error_invalid_utf8         ? MESSAGE("it is not UTF-8")
             : code == json_error_numeric_overflow
                 ? MESSAGE("a number is too large")
                 : MESSAGE("something stands where JSON does not allow it"));
    return NULL;
}

json_t *json_parse(struct bytes bytes, json_error_t *error) {
    if (bytes.size > MAX_JSON_BYTES) {
        *error = (json_error_t){.line = 1, .column = 1, .text = MESSAGE("larger than the limit of 16 MiB")};
        return NULL;
    }
    size_t mark = bytes_have(bytes, 0, "\xEF\xBB\xBF") ? 3 : 0;
    return json_parse_any((struct bytes){mark ? bytes.data + mark : bytes.data, bytes.size - mark}, 0, error);
}

struct bytes json_print(struct arena *arena, const json_t *value) {
    char *text = mem_check(json_dumps(value, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9)));
    const char *line = arena_format(arena, "%s\n", text);
    free(text);
    return bytes_of_string(line);
}

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *value = json_string(text);
    if (value)
        return value;
    char *repaired = is_message(text) ? message_words(text, NULL) : utf8_repair(text);
    value = json_string(repaired);
    free(repaired);
    return value;
}

json_t *json_texts(const char *const *texts, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_text(texts[i]));
    return list;
}

const char *json_get_string(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

int json_int_or(const json_t *value, int fallback) {
    return json_is_number(value) ? (int)fmin(fmax(json_number_value(value), INT_MIN), INT_MAX) : fallback;
}
