#include "base/util/template.h"

#include "base/util/embedded.h"

#include <string.h>

static const struct slot *slot_at(const char *text, const struct slot *slots) {
    if (text[0] != '{' || text[1] != '{')
        return NULL;
    for (; slots->name; slots++) {
        size_t length = strlen(slots->name);
        if (strncmp(text + 2, slots->name, length) == 0 && strncmp(text + 2 + length, "}}", 2) == 0)
            return slots;
    }
    return NULL;
}

void template_fill(struct buffer *out, const char *path, const struct slot *slots) {
    size_t line_start = out->size;
    for (const char *text = embedded_text(path); *text;) {
        const struct slot *slot = slot_at(text, slots);
        if (!slot) {
            size_t length = *text == '\n' ? 1 : 1 + strcspn(text + 1, "{\n");
            buffer_add(out, text, length);
            line_start = *text == '\n' ? out->size : line_start;
            text += length;
        } else if (slot->value) {
            buffer_add_string(out, slot->value);
            text += strlen(slot->name) + strlen("{{}}");
        } else {
            buffer_cut(out, line_start);
            text += strcspn(text, "\n");
            text += *text == '\n';
        }
    }
}
