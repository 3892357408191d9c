#include "base/util/quote.h"

#include "base/util/text.h"
#include "base/util/utf8.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./"

const char *quote_yaml(struct arena *arena, const char *text) {
    struct buffer out = {0};
    buffer_add_char(&out, '"');
    while (*text) {
        size_t plain = 0;
        while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        buffer_add(&out, text, plain);
        text += plain;
        if (!*text)
            break;
        uint32_t character = utf8_next(&text);
        bool private_use = character >= 0xE000 && character <= 0xF8FF;
        if (character == '"' || character == '\\')
            buffer_format(&out, "\\%c", (char)character);
        else if (character > 0xFFFF)
            buffer_format(&out, "\\U%08X", character);
        else if (utf8_is_control(character) || private_use || character == 0xFEFF || character >= 0xFFFD)
            buffer_format(&out, "\\u%04X", character);
        else
            utf8_add(&out, character);
    }
    buffer_add_char(&out, '"');
    return arena_keep(arena, buffer_take(&out));
}

const char *quote_yaml_if_needed(struct arena *arena, const char *text) {
    static const char *const reserved[] = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
    bool bare = isalpha((uint8_t)*text) && !text[strspn(text, WORD_CHARACTERS)];
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        bare = bare && strcasecmp(text, reserved[i]) != 0;
    return bare ? arena_keep(arena, mem_string(text)) : quote_yaml(arena, text);
}

const char *quote_minimessage(struct arena *arena, const char *text) {
    const char *doubled = arena_keep(arena, text_replace(text, "\\", "\\\\"));
    return arena_keep(arena, text_replace(doubled, "<", "\\<"));
}

const char *quote_terminal(struct arena *arena, const char *text) {
    struct buffer out = {0};
    for (bool is_first = true; *text;) {
        /* GitHub Actions obeys a line that starts with :: after any kind of space, or that has ##[ anywhere.
         */
        bool starts_command = (is_first && text_starts_with(text, "::")) || text_starts_with(text, "##[");
        uint32_t character = utf8_next(&text);
        is_first = is_first && (character == ' ' || (character > '~' && !utf8_is_word_character(character)));
        if (utf8_is_control(character) || starts_command)
            buffer_format(&out, "\\u%04X", character);
        else
            utf8_add(&out, character);
    }
    return arena_keep(arena, buffer_take(&out));
}

const char *quote_shell(struct arena *arena, const char *path) {
    const char *text = arena_format(arena, "%s%s", *path == '-' ? "./" : "", path);
    if (*text && !text[strspn(text, WORD_CHARACTERS)])
        return text;
#ifdef _WIN32
    /* cmd knows no single quotes, and no path there can hold a double one. */
    return arena_format(arena, "\"%s\"", text);
#else
    return arena_format(arena, "'%s'", (char *)arena_keep(arena, text_replace(text, "'", "'\\''")));
#endif
}
