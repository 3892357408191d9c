/* After the mark comes the message's data as JSON or, from MESSAGE(), its kind alone. */
#include "base/util/message.h"

#include "base/util/buffer.h"
#include "base/util/json.h"
#include "base/util/text.h"

#include <string.h>

#define BEFORE_CONVERSION "0123456789$.*+-#lz"

bool is_message(const char *text) {
    return text_starts_with(text, MESSAGE_MARK);
}

json_t *message_data(const char *message) {
    if (!message || !is_message(message))
        return json_text(message);
    message += strlen(MESSAGE_MARK);
    json_t *data = json_loads(message, 0, NULL);
    return data ? data : json_pack("{s:o, s:[]}", "kind", json_text(message), "arguments");
}

bool message_is_kind(const json_t *data, const char *kind) {
    return json_get_string(data, "kind") && text_equal(json_get_string(data, "kind"), kind);
}

static json_t *take_text(char *text) {
    json_t *value = json_text(text);
    free(text);
    return value;
}

/* Takes the argument of one directive, such as "%zu". Any but a bare string or whole number becomes text. */
static json_t *take_argument(const char *directive, va_list *arguments) {
    char conversion = directive[strlen(directive) - 1];
    if (text_equal(directive, "%s"))
        return message_data(va_arg(*arguments, const char *));
    if (conversion == 's' && strchr(directive, '*')) {
        int length = va_arg(*arguments, int);
        return take_text(mem_format(directive, length, va_arg(*arguments, const char *)));
    }
    if (conversion == 's')
        return take_text(mem_format(directive, va_arg(*arguments, const char *)));
    if (conversion == 'f' || conversion == 'g')
        return json_sprintf(directive, va_arg(*arguments, double));
    if (strchr(directive, 'z'))
        return json_integer((json_int_t)va_arg(*arguments, size_t));
    if (strstr(directive, "ll"))
        return json_integer(va_arg(*arguments, long long));
    if (strchr(directive, 'l'))
        return json_integer(va_arg(*arguments, long));
    if (text_equal(directive, "%d"))
        return json_integer(va_arg(*arguments, int));
    if (text_equal(directive, "%u"))
        return json_integer(va_arg(*arguments, unsigned));
    return take_text(mem_format(directive, va_arg(*arguments, int)));
}

/* Takes over the list. */
static char *pack(const char *kind, json_t *arguments) {
    json_t *data = mem_check(json_pack("{s:s, s:o}", "kind", kind, "arguments", arguments));
    char *packed = mem_check(json_dumps(data, JSON_COMPACT)),
         *message = mem_format(MESSAGE_MARK "%s", packed);
    free(packed);
    json_decref(data);
    return message;
}

char *message_vnew(const char *format, va_list arguments) {
    if (text_equal(format, "%s"))
        return mem_string(va_arg(arguments, const char *));
    va_list rest;
    va_copy(rest, arguments);
    json_t *list = json_array();
    for (const char *at = format; (at = strchr(at, '%'));) {
        size_t length = 2 + strspn(at + 1, BEFORE_CONVERSION);
        char *directive = mem_copy(at, length);
        if (at[1] != '%')
            json_array_append_new(list, take_argument(directive, &rest));
        free(directive);
        at += length;
    }
    va_end(rest);
    return pack(format, list);
}

char *message_new(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = message_vnew(format, arguments);
    va_end(arguments);
    return message;
}

const char *message_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_keep(arena, message_vnew(format, arguments));
    va_end(arguments);
    return message;
}

/* In halves, so that a long list is not nested deeply. */
static const char *join(struct arena *arena, char *const *items, size_t count) {
    if (count < 2)
        return count ? arena_keep(arena, mem_string(*items)) : "";
    return message_format(arena, "%s, %s", join(arena, items, count / 2),
                          join(arena, items + count / 2, count - count / 2));
}

const char *message_list(struct arena *arena, const struct strings *items, size_t most) {
    if (items->count <= most)
        return join(arena, items->items, items->count);
    return message_format(arena, "%s and %zu more", join(arena, items->items, most), items->count - most);
}

/* Adds one of the forms that start at `at`, as in "{a|b}", and returns what follows them. */
static const char *add_form(struct buffer *out, const char *at, int form) {
    for (at++; form > 0 && at[strcspn(at, "|}")] == '|'; form--)
        at += strcspn(at, "|") + 1;
    buffer_add(out, at, strcspn(at, "|}"));
    return strchr(at, '}') + 1;
}

/* format() in src/web/common/wording.js does the same for the pages. */
static void add_words(struct buffer *out, const json_t *data, const struct language *language) {
    if (json_is_integer(data))
        buffer_format(out, "%lld", (long long)json_integer_value(data));
    if (json_is_string(data))
        buffer_add_string(out, json_string_value(data));
    const char *kind = json_get_string(data, "kind");
    const char *translation = kind ? language_translate(language, kind) : NULL;
    size_t next = 0;
    long long number = 0;
    for (const char *at = translation ? translation : kind; at && *at;) {
        if (at[0] == '%' && at[1] && at[1] != '%') {
            size_t length = 1 + strspn(at + 1, BEFORE_CONVERSION);
            const json_t *argument =
                json_array_get(json_object_get(data, "arguments"),
                               memchr(at, '$', length) ? strtoul(at + 1, NULL, 10) - 1 : next++);
            number = json_is_integer(argument) ? json_integer_value(argument) : number;
            add_words(out, argument, language);
            at += length + (at[length] != '\0');
        } else if (*at == '{' && at[1 + strcspn(at + 1, "{|}")] == '|' && strchr(at, '}')) {
            at = add_form(out, at, language_plural_form(translation ? language : NULL, number));
        } else {
            buffer_add_char(out, *at);
            at += at[0] == '%' && at[1] ? 2 : 1;
        }
    }
}

char *message_words(const char *message, const struct language *language) {
    struct buffer words = {0};
    json_t *data = message_data(message);
    add_words(&words, data, language);
    json_decref(data);
    return buffer_take(&words);
}
