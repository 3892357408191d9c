#include "base/util/properties.h"

#include "base/util/text.h"
#include "base/util/utf8.h"

#include <string.h>

/* One key with its value, which backslashes may continue over several lines. */
struct line {
    size_t start, end;  /* without the last line's end */
    struct buffer text; /* the lines joined, with their escapes */
    bool is_open;       /* the file ends where it would continue */
};

static bool is_blank(uint8_t byte) {
    return byte == ' ' || byte == '\t' || byte == '\f';
}

static bool is_line_end(uint8_t byte) {
    return byte == '\n' || byte == '\r';
}

static size_t line_end_from(struct bytes file, size_t at) {
    while (at < file.size && !is_line_end(file.data[at]))
        at++;
    return at;
}

/* Reads the line after the one that `line` holds. False at the end of the file. */
static bool next_line(struct bytes file, struct line *line) {
    size_t at = line->end;
    while (at < file.size && (is_blank(file.data[at]) || is_line_end(file.data[at]) || file.data[at] == '#' ||
                              file.data[at] == '!'))
        at = file.data[at] == '#' || file.data[at] == '!' ? line_end_from(file, at) : at + 1;
    if (at == file.size)
        return false;
    line->start = at;
    buffer_free(&line->text);
    for (bool continues = true; continues;) {
        size_t end = line->end = line_end_from(file, at), slashes = 0;
        while (end - slashes > at && file.data[end - slashes - 1] == '\\')
            slashes++;
        buffer_add(&line->text, file.data + at, end - at - slashes % 2);
        at = end + (end < file.size) + bytes_have(file, end, "\r\n");
        while (at < file.size && is_blank(file.data[at]))
            at++;
        line->is_open = slashes % 2 && at == file.size;
        continues = slashes % 2 && !line->is_open;
    }
    return true;
}

static bool read_unit(const char **at, uint32_t *unit) {
    char digits[5] = {0};
    if (!text_starts_with(*at, "\\u") || strspn(*at + 2, "0123456789abcdefABCDEF") < 4)
        return false;
    memcpy(digits, *at + 2, 4);
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    *at += 6;
    return true;
}

static uint32_t read_character(const char **at, bool is_utf8) {
    uint32_t unit, low;
    if (read_unit(at, &unit)) {
        const char *after = *at;
        if (unit >> 10 == 0xD800 >> 10 && read_unit(&after, &low) && low >> 10 == 0xDC00 >> 10) {
            *at = after;
            return 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF));
        }
        return !unit || unit >> 11 == 0xD800 >> 11 ? REPLACEMENT_CHARACTER : unit;
    }
    bool is_escaped = **at == '\\' && (*at)[1];
    *at += is_escaped;
    const char *letters = "tnrf", *letter = is_escaped ? strchr(letters, **at) : NULL;
    uint32_t character = is_utf8 ? utf8_next(at) : (uint8_t) * (*at)++;
    return letter ? (uint32_t) "\t\n\r\f"[letter - letters] : character;
}

/* Reads up to the first of `ends` that is not escaped. The result is malloc'ed. */
static char *read_text(const char **at, const char *ends, bool is_utf8) {
    struct buffer text = {0};
    while (**at && !strchr(ends, **at))
        utf8_add(&text, read_character(at, is_utf8));
    return buffer_take(&text);
}

static bool is_valid_utf8(struct bytes file) {
    char *text = mem_format("%.*s", (int)file.size, file.size ? (const char *)file.data : ""),
         *repaired = utf8_repair(text);
    bool is_valid = text_equal(text, repaired);
    free(text);
    free(repaired);
    return is_valid;
}

struct finding {
    char *value; /* malloc'ed; NULL if the key is missing */
    size_t start, end;
    bool ends_open; /* a line added to the file would continue its last */
};

static struct finding find(struct bytes file, const char *key) {
    struct finding found = {0};
    struct line line = {0};
    bool is_utf8 = is_valid_utf8(file);
    while (next_line(file, &line)) {
        const char *at = buffer_string(&line.text);
        char *name = read_text(&at, "=: \t\f", is_utf8);
        at += strspn(at, " \t\f");
        at += *at == '=' || *at == ':';
        at += strspn(at, " \t\f");
        if (text_equal(name, key)) {
            free(found.value);
            found = (struct finding){read_text(&at, "", is_utf8), line.start, line.end, false};
        }
        found.ends_open = line.is_open;
        free(name);
    }
    buffer_free(&line.text);
    return found;
}

char *properties_get(struct bytes file, const char *key) {
    return find(file, key).value;
}

char *properties_line(const char *key, const char *value) {
    struct buffer line = {0};
    buffer_format(&line, "%s=%s", key, *value == ' ' ? "\\" : "");
    while (*value) {
        uint32_t character = utf8_next(&value);
        if (character > 0xFFFF)
            buffer_format(&line, "\\u%04X\\u%04X", 0xD800 + ((character - 0x10000) >> 10),
                          0xDC00 + (character & 0x3FF));
        else if (character < ' ' || character > '~')
            buffer_format(&line, "\\u%04X", character);
        else
            buffer_format(&line, character == '\\' ? "\\%c" : "%c", (char)character);
    }
    return buffer_take(&line);
}

static void add_line(struct buffer *file, const char *line, bool ends_open) {
    /* After a lone carriage return, a line feed would be part of the same line end. */
    const char *end = file->size && memchr(file->data, '\r', file->size) ? "\r\n" : "\n";
    if (file->size && !is_line_end(file->data[file->size - 1]))
        buffer_add_string(file, end);
    buffer_format(file, "%s%s%s", ends_open ? end : "", line, end);
}

bool properties_set(struct buffer *file, const char *key, const char *value) {
    struct finding found = find(buffer_bytes(file), key);
    bool changes = !found.value || !text_equal(found.value, value);
    char *line = properties_line(key, value);
    if (!found.value) {
        add_line(file, line, found.ends_open);
    } else if (changes) {
        struct buffer changed = {0};
        buffer_add(&changed, file->data, found.start);
        buffer_add_string(&changed, line);
        buffer_add(&changed, file->data + found.end, file->size - found.end);
        buffer_free(file);
        *file = changed;
    }
    free(line);
    free(found.value);
    return changes;
}
