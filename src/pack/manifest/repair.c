#include "pack/manifest/repair.h"

#include "base/util/utf8.h"
#include "pack/manifest/keys.h"
#include "picture/codec/formats.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE 0xA0

/* What the lines so far tell of the next. */
struct context {
    enum key key;       /* the latest, or ALL_KEYS */
    size_t indentation; /* of that key's line, dashes included */
    bool in_text;       /* its value is a block of text */
};

static bool takes_paths(enum key key) {
    return key < ALL_KEYS && (key_names_files(key) || key == KEY_EXCLUDE);
}

/* The key whose colon is just before `end`, or ALL_KEYS. */
static enum key key_before(const char *line, const char *end) {
    while (end > line && strchr(": \"'", end[-1]))
        end--;
    const char *start = end;
    while (start > line && (isalpha((uint8_t)start[-1]) || start[-1] == '_'))
        start--;
    char *typed = mem_copy(start, (size_t)(end - start));
    enum key key = key_find(typed, ~0u);
    free(typed);
    return key;
}

/* Whether the string in quotes at [open, close] is a path: by its key, or else by its ending. `key` is the
 * latest key on the line, or of the list that the line goes on with. */
static bool is_path(const char *open, const char *close, enum key key) {
    if (key < ALL_KEYS && key_rules[key].type != TYPE_NODE)
        return takes_paths(key);
    char *text = mem_copy(open + 1, (size_t)(close - open - 1));
    bool is_picture = format_is_picture(format_of_name(text));
    free(text);
    return is_picture;
}

/* Whether a backslash starts an escape that a program would write in a path. In "gifs\new.gif", as a person
 * types it, it only separates two names. */
static bool is_meant_escape(const char *after) {
    size_t digits = *after == 'x' ? 2 : *after == 'u' ? 4 : *after == 'U' ? 8 : 0;
    for (size_t i = 1; i <= digits; i++)
        if (!isxdigit((uint8_t)after[i]))
            return false;
    return digits || *after == '\\' || *after == '/';
}

/* Repairs the string that opens here, and returns its last character. */
static char *repair_string(char *open, enum key key) {
    char *close = strchr(open + 1, '"');
    if (!close)
        return open + strlen(open) - 1;
    /* A closing backslash ends a folder's name, unless a later quote shows that it was an escape. */
    if ((close[-1] == '\\' && close[-2] != '\\' && strchr(close + 1, '"')) || !is_path(open, close, key)) {
        for (close = open + 1; close[0] && close[1] && *close != '"';)
            close += *close == '\\' ? 2 : 1;
        return *close ? close : close - 1;
    }
    for (char *at = open; at < close; at++) {
        if (*at == '\\' && is_meant_escape(at + 1))
            at++;
        else if (*at == '\\')
            *at = '/';
    }
    return close;
}

/* Only double quotes give a backslash a meaning, so only they need this. */
static void repair_backslashes(char *line, struct context *context) {
    size_t indentation = strspn(line, " \t");
    if (!line[indentation] || (context->in_text && indentation > context->indentation))
        return;
    context->in_text = false;
    char before = ':'; /* the latest character that is not a space */
    for (char *at = line + indentation; *at; at++) {
        bool starts_value = strchr(":-[{,", before);
        if (*at == '#' && (at == line || isblank((uint8_t)at[-1])))
            return;
        if (*at == '"' && starts_value) {
            at = repair_string(at, context->key);
        } else if (*at == '\'' && starts_value) {
            while (at[1] && (*++at != '\'' || (at[1] == '\'' && *++at)))
                ;
        } else if (*at == '&' && starts_value) {
            at += strcspn(at, " ") - 1;
            continue;
        } else if (*at == ':' && (strchr(" \t", at[1]) || before == '"')) {
            context->key = key_before(line, at);
            context->indentation = strspn(line, " -");
        } else if (*at == '}' || *at == ']' ||
                   (*at == '-' && at == line + indentation && indentation < context->indentation)) {
            context->key = ALL_KEYS;
        } else if (strchr("|>", *at) && starts_value) {
            context->in_text = true;
        }
        if (!isblank((uint8_t)*at))
            before = *at;
    }
}

/* Copies one line. Web pages and chat programs turn its spaces into no-break ones; in quotes they are meant.
 */
static const char *repair_spaces(const char *text, struct buffer *out) {
    size_t start = out->size;
    uint32_t quote = 0, before = 0; /* the mark that is open, and the character before this one */
    while (!strchr("\r\n", *text)) {
        uint32_t character = utf8_next(&text);
        if (!quote && (character == '"' || character == '\''))
            quote = character;
        else if (character == quote && !(quote == '"' && before == '\\'))
            quote = 0;
        before = character;
        utf8_add(out, character == NO_BREAK_SPACE && !quote ? ' ' : character);
    }
    char *line = (char *)buffer_extend(out, 0) - (out->size - start);
    size_t indentation = strspn(line, " \t");
    if (strchr("#", line[indentation]))
        memset(line, ' ', indentation);
    return text;
}

char *repair_manifest_text(const char *text) {
    char *valid = utf8_repair(text);
    struct buffer out = {0};
    struct context context = {.key = ALL_KEYS};
    for (text = valid; *text;) {
        size_t start = out.size;
        text = repair_spaces(text, &out);
        repair_backslashes((char *)out.data + start, &context);
        if (*text)
            buffer_add_char(&out, *text++);
    }
    free(valid);
    return buffer_take(&out);
}
