#include "base/util/json_lenient.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/text.h"
#include "base/util/utf8.h"

#include <stdio.h>
#include <string.h>

#define DEEPEST_NESTING 512
#define DIGITS "0123456789"
#define LONGEST_INTEGER 18
#define LARGEST_EXPONENT 308

/* Rewrites a text as standard JSON, which jansson then reads. */
struct rewriter {
    const char *at, *end; /* a zero byte lies at the end */
    struct buffer *out;
    bool for_jansson;
    unsigned liberties;
    const char *fault;
    const char *key;           /* of the outermost object's member to find; may be NULL */
    size_t key_start, key_end; /* where its value lies in `out` */
};

static bool fail(struct rewriter *json, const char *fault) {
    json->fault = json->at == json->end ? MESSAGE("it ends too soon") : fault;
    return false;
}

static bool take(struct rewriter *json, const char *characters) {
    bool found = *json->at && strchr(characters, *json->at);
    json->at += found;
    return found;
}

static bool take_loose(struct rewriter *json, const char *characters) {
    bool found = take(json, characters);
    json->liberties |= found ? JSON_LOOSE_SYNTAX : 0;
    return found;
}

/* Copies white space, and passes over comments. */
static void skip_space(struct rewriter *json) {
    for (;;) {
        size_t length = strspn(json->at, " \t\r\n");
        buffer_add(json->out, json->at, length);
        json->at += length;
        bool is_block = json->at[0] == '/' && json->at[1] == '*';
        if (!is_block && *json->at != '#' && (json->at[0] != '/' || json->at[1] != '/'))
            return;
        json->liberties |= JSON_LOOSE_SYNTAX;
        for (json->at += is_block ? 2 : 1; json->at < json->end; json->at++)
            if (is_block ? json->at[0] == '*' && json->at[1] == '/' : *json->at == '\r' || *json->at == '\n')
                break;
        json->at += is_block && json->at < json->end ? 2 : 0;
    }
}

static void add_character(struct rewriter *json, uint32_t character, bool in_name) {
    if (!character && in_name && json->for_jansson)
        character = REPLACEMENT_CHARACTER;
    if (character < ' ' || character == '"' || character == '\\')
        buffer_format(json->out, "\\u%04x", character);
    else
        utf8_add(json->out, character);
}

static void copy_character(struct rewriter *json, bool in_name) {
    json->liberties |= (uint8_t)*json->at < ' ' ? JSON_LOOSE_TEXT : 0;
    add_character(json, *json->at ? utf8_next(&json->at) : (json->at++, 0), in_name);
}

/* The UTF-16 unit of a \u escape, or -1. */
static int escaped_unit(const char *at) {
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 0; i < 4; i++)
        if (!(digits[i] = at[2 + i]) || !strchr(DIGITS "abcdefABCDEF", digits[i]))
            return -1;
    return (int)strtol(digits, NULL, 16);
}

static bool copy_escape(struct rewriter *json, bool in_name) {
    int unit = escaped_unit(json->at);
    bool is_pair = unit >= 0xD800 && unit < 0xDC00 && (escaped_unit(json->at + 6) & ~0x3FF) == 0xDC00;
    size_t length = is_pair ? 12 : unit >= 0 ? 6 : 2;
    if (json->at[1] == '\'' || json->at[1] == '\n') {
        json->liberties |= JSON_LOOSE_TEXT;
        add_character(json, (uint32_t)json->at[1], in_name);
    } else if (unit < 0 && (!json->at[1] || !strchr("\"\\/bfnrt", json->at[1]))) {
        return fail(json, MESSAGE("a backslash is not followed by a valid escape"));
    } else if (json->for_jansson && !is_pair && ((unit & ~0x7FF) == 0xD800 || (!unit && in_name))) {
        add_character(json, REPLACEMENT_CHARACTER, in_name);
    } else {
        buffer_add(json->out, json->at, length);
    }
    json->at += length;
    return true;
}

/* The length of a word without quotes. */
static size_t bare_length(const struct rewriter *json) {
    return strcspn(json->at, "/\\;#={}[]:, \t\f\r\n");
}

static bool copy_string(struct rewriter *json, bool in_name) {
    char quote = *json->at;
    bool quoted = take(json, "\"") || take_loose(json, "'");
    const char *end = quoted ? json->end : json->at + bare_length(json);
    if (!quoted && end == json->at)
        return fail(json,
                    in_name ? MESSAGE("a name should stand here") : MESSAGE("a value should stand here"));
    json->liberties |= quoted ? 0 : JSON_LOOSE_SYNTAX;
    buffer_add_char(json->out, '"');
    while (json->at < end && !(quoted && *json->at == quote)) {
        if (*json->at != '\\')
            copy_character(json, in_name);
        else if (!copy_escape(json, in_name))
            return false;
    }
    buffer_add_char(json->out, '"');
    return !quoted || take(json, "\"'") || fail(json, NULL);
}

/* Copies the word, of this length, if it is a number. */
static bool copy_number(struct rewriter *json, size_t length) {
    const char *digits = json->at + (*json->at == '-');
    size_t whole = strspn(digits, DIGITS);
    const char *at = digits + whole;
    if (*at == '.' && strspn(at + 1, DIGITS))
        at += 1 + strspn(at + 1, DIGITS);
    long exponent = 0;
    const char *power = *at == 'e' || *at == 'E' ? at + 1 + (at[1] == '+' || at[1] == '-') : "";
    if (strspn(power, DIGITS)) {
        exponent = strtol(at + 1, NULL, 10);
        at = power + strspn(power, DIGITS);
    }
    if (!whole || (*digits == '0' && whole > 1) || at != json->at + length)
        return false;
    if (json->for_jansson && exponent > LARGEST_EXPONENT - (long)whole) {
        buffer_format(json->out, "%s1e%d", digits > json->at ? "-" : "", LARGEST_EXPONENT);
    } else {
        buffer_add(json->out, json->at, length);
        if (json->for_jansson && whole > LONGEST_INTEGER && at == digits + whole)
            buffer_add_string(json->out, ".0");
    }
    json->at = at;
    return true;
}

static bool copy_keyword(struct rewriter *json, size_t length) {
    static const char *const keywords[] = {"true", "false", "null"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        size_t same = 0;
        while (keywords[i][same] && (json->at[same] | 0x20) == keywords[i][same])
            same++;
        if (same == length && !keywords[i][same]) {
            json->liberties |= memcmp(json->at, keywords[i], length) ? JSON_LOOSE_TEXT : 0;
            buffer_add_string(json->out, keywords[i]);
            json->at += length;
            return true;
        }
    }
    return false;
}

static bool copy_value(struct rewriter *json, int depth);

static bool copy_member(struct rewriter *json, int depth) {
    size_t name = json->out->size;
    if (!copy_string(json, true))
        return false;
    json_t *read =
        json->key && depth == 1 ? json_loads(buffer_string(json->out) + name, JSON_DECODE_ANY, NULL) : NULL;
    bool wanted = read && text_equal(json_string_value(read), json->key);
    json_decref(read);
    skip_space(json);
    if (take_loose(json, "="))
        take(json, ">");
    else if (!take(json, ":"))
        return fail(json, MESSAGE("a colon should follow the name"));
    buffer_add_char(json->out, ':');
    skip_space(json);
    size_t start = json->out->size;
    bool ok = copy_value(json, depth);
    json->key_start = wanted ? start : json->key_start;
    json->key_end = wanted ? json->out->size : json->key_end;
    return ok;
}

/* In a list, an item that is left out is a null. */
static bool copy_item(struct rewriter *json, int depth) {
    if (!*json->at || !strchr(",;]", *json->at))
        return copy_value(json, depth);
    json->liberties |= JSON_LOOSE_SYNTAX;
    buffer_add_string(json->out, "null");
    return true;
}

static bool copy_container(struct rewriter *json, int depth) {
    bool is_object = *json->at == '{';
    const char *close = is_object ? "}" : "]";
    if (depth > DEEPEST_NESTING)
        return fail(json, MESSAGE("it is nested too deeply"));
    buffer_add_char(json->out, *json->at++);
    skip_space(json);
    for (bool first = true; !take(json, close); first = false) {
        if (!first && !take(json, ",") && !take_loose(json, ";"))
            return fail(json, MESSAGE("a comma or a closing bracket should stand here"));
        buffer_add_string(json->out, first ? "" : ",");
        skip_space(json);
        if (!(is_object ? copy_member : copy_item)(json, depth))
            return false;
        skip_space(json);
    }
    buffer_add_string(json->out, close);
    return true;
}

static bool copy_value(struct rewriter *json, int depth) {
    if (*json->at == '{' || *json->at == '[')
        return copy_container(json, depth + 1);
    size_t length = *json->at == '"' || *json->at == '\'' ? 0 : bare_length(json);
    return (length && (copy_number(json, length) || copy_keyword(json, length))) || copy_string(json, false);
}

static bool rewrite(struct rewriter *json, struct bytes bytes, json_error_t *error) {
    *error = (json_error_t){.line = 1, .column = 1, .text = MESSAGE("larger than the limit of 16 MiB")};
    if (bytes.size > MAX_JSON_BYTES)
        return false;
    char *text = mem_copy(bytes.data, bytes.size);
    json->at = text + (bytes_have(bytes, 0, "\xEF\xBB\xBF") ? 3 : 0);
    json->end = text + bytes.size;
    skip_space(json);
    bool ok = copy_value(json, 0);
    if (ok) {
        /* Gson stops at the end of the value, so a comment after it is trailing text at most. */
        unsigned liberties = json->liberties;
        skip_space(json);
        json->liberties = liberties | (json->at < json->end ? JSON_TRAILING_TEXT : 0);
    } else {
        for (const char *at = text; at < json->at; at++)
            error->line += *at == '\n';
        snprintf(error->text, sizeof error->text, "%s", json->fault);
    }
    free(text);
    return ok;
}

json_t *json_parse_lenient(struct bytes bytes, unsigned *liberties, json_error_t *error) {
    struct buffer standard = {0};
    struct rewriter json = {.out = &standard, .for_jansson = true};
    json_t *value =
        rewrite(&json, bytes, error) ? json_parse_any(buffer_bytes(&standard), JSON_DECODE_ANY, error) : NULL;
    if (liberties)
        *liberties = json.liberties;
    buffer_free(&standard);
    return value;
}

bool json_splice_list(struct bytes bytes, const char *key, const json_t *items, bool first,
                      struct buffer *out) {
    struct buffer standard = {0};
    struct rewriter json = {.out = &standard, .key = key};
    json_error_t error;
    bool ok = rewrite(&json, bytes, &error) && json.key_end && standard.data[json.key_start] == '[';
    if (ok) {
        const char *text = buffer_string(&standard), *inside = text + json.key_start + 1;
        bool others = inside[strspn(inside, " \t\r\n")] != ']';
        size_t at = first ? json.key_start + 1 : json.key_end - 1, count = json_array_size(items);
        buffer_add(out, text, at);
        for (size_t i = 0; i < count; i++) {
            char *item = mem_check(json_dumps(json_array_get(items, i), JSON_ENSURE_ASCII | JSON_ENCODE_ANY));
            buffer_format(out, "%s\n%s", i || (others && !first) ? "," : "", item);
            free(item);
        }
        buffer_format(out, "%s\n%s", count && others && first ? "," : "", text + at);
    }
    buffer_free(&standard);
    return ok;
}
