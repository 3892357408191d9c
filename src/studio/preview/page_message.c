#include "studio/preview/page_message.h"

#include "base/util/path.h"

void page_message_shorten(json_t *data, const char *folder) {
    if (folder && json_is_string(data)) {
        char *prefix = path_join(folder, "");
        char *shorter = *prefix ? text_replace(json_string_value(data), prefix, "") : NULL;
        if (shorter)
            json_string_set(data, shorter);
        free(shorter);
        free(prefix);
    }
    json_t *arguments = json_object_get(data, "arguments");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        if (diag_is_line(json_array_get(arguments, i)))
            json_array_set_new(arguments, i, json_string(""));
        page_message_shorten(json_array_get(arguments, i), folder);
    }
}

json_t *page_message(const char *message, const char *folder) {
    json_t *data = message_data(message);
    page_message_shorten(data, folder);
    return data;
}

json_t *page_messages(const struct strings *messages) {
    json_t *list = json_array();
    for (size_t i = 0; i < messages->count; i++)
        json_array_append_new(list, page_message(messages->items[i], NULL));
    return list;
}

json_t *page_message_about(const char *message, const char *name) {
    json_t *data = page_message(message, NULL), *arguments = json_object_get(data, "arguments");
    const char *prefix =
        message_is_kind(data, "%s: %s") ? json_string_value(json_array_get(arguments, 0)) : NULL;
    json_t *rest = prefix && text_equal(prefix, name) ? json_incref(json_array_get(arguments, 1)) : NULL;
    json_decref(data);
    return rest;
}
