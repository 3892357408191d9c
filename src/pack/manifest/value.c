#include "pack/manifest/value.h"

#include "base/util/message.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "base/yaml/typos.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define LONGEST_TEXT 4096
#define LONGEST_DELAY_MS 1200000
#define LATEST_SECOND 2000
#define DIGITS "0123456789"
#define HEX_DIGITS "0123456789abcdefABCDEF"

struct reading {
    const struct key_rule *rule;
    struct value *value;
    struct arena *arena;
    struct diag *diag;
};

static bool is_blank(const char *text) {
    return !text[strspn(text, " \t\n")];
}

/* Reads a number from the start of the text and returns the rest, or NULL. */
static const char *parse_decimal(const char *text, double *number) {
    text += strspn(text, " \t");
    const char *end = text + (*text == '-' || *text == '+');
    size_t digits = strspn(end, DIGITS);
    end += digits;
    if (*end == '.') {
        digits += strspn(end + 1, DIGITS);
        end += 1 + strspn(end + 1, DIGITS);
    }
    /* A copy, as strtod would read on into the "x4" of "0x4" or the "e3" of "1e3". */
    char copy[40] = {0};
    if (!digits || (size_t)(end - text) >= sizeof copy)
        return NULL;
    memcpy(copy, text, (size_t)(end - text));
    *number = strtod(copy, NULL);
    return end + strspn(end, " \t");
}

static bool parse_hex(const char *digits, int *number) {
    size_t count = strspn(digits, HEX_DIGITS);
    long long parsed = count && count <= 8 && is_blank(digits + count) ? strtoll(digits, NULL, 16) : -1;
    *number = (int)parsed;
    return parsed >= 0 && parsed <= INT32_MAX;
}

static const char *parse_whole(const char *text, int *number) {
    double parsed = 0;
    const char *rest = parse_decimal(text, &parsed);
    if (!rest || parsed != floor(parsed) || fabs(parsed) > INT32_MAX)
        return NULL;
    *number = (int)parsed;
    return rest;
}

bool value_parse_integer(const char *text, int *number) {
    text += strspn(text, " \t");
    if (strncasecmp(text, "0x", 2) == 0)
        return parse_hex(text + 2, number);
    const char *rest = parse_whole(text, number);
    return rest && is_blank(rest);
}

bool value_is_true(const char *text) {
    return key_spells(text, "true") || key_spells(text, "yes") || key_spells(text, "on");
}

bool value_is_false(const char *text) {
    return key_spells(text, "false") || key_spells(text, "no") || key_spells(text, "off") ||
           key_spells(text, "none");
}

static bool is_word_in_brackets(const struct node *node) {
    return node->kind == NODE_LIST && node->bracketed && node->count == 1 &&
           node->items[0]->kind == NODE_SCALAR && !node->items[0]->quoted;
}

static bool refuse(const struct reading *reading, const struct node *node, const char *wanted) {
    struct place place = node->place;
    const char *key = place.key = reading->rule->name;
    if (reading->rule->word)
        wanted = message_format(reading->arena, "%s, or %s", wanted, reading->rule->word);
    if (node->kind == NODE_SCALAR && *node->text)
        return diag_error_at(reading->diag, &place, "`%s` cannot be \"%.60s\"; %s", key, node->text, wanted);
    if (node->kind == NODE_LIST || node->kind == NODE_MAP)
        return diag_error_at(reading->diag, &place,
                             node->kind == NODE_LIST ? "`%s` cannot be a list; %s"
                                                     : "`%s` cannot be a set of keys; %s",
                             key, wanted);
    return diag_error_at(reading->diag, &place, "`%s` has no value; %s, or remove the key", key, wanted);
}

static int find_choice(const struct key_rule *rule, const char *text) {
    for (int i = 0; rule->choices && rule->choices[i]; i++)
        if (key_spells(text, rule->choices[i]))
            return i;
    return -1;
}

static bool read_choice(const struct reading *reading, const struct node *node, const char *text,
                        int *choice) {
    *choice = find_choice(reading->rule, text);
    if (*choice >= 0)
        return true;
    struct strings others = {0};
    const char *const *name = reading->rule->choices;
    for (; name[1]; name++)
        strings_add(&others, mem_string(*name));
    refuse(reading, node,
           message_format(reading->arena,
                          reading->rule->type == TYPE_CHOICES
                              ? "give %s or %s, with several in brackets like [a, b]"
                              : "give %s or %s",
                          message_list(reading->arena, &others, SIZE_MAX), *name));
    strings_free(&others);
    return false;
}

static bool read_number(const struct reading *reading, const struct node *node) {
    const struct key_rule *rule = reading->rule;
    int *number = &reading->value->number;
    if (value_parse_integer(node->text, number) && *number >= rule->least && *number <= rule->most)
        return true;
    return refuse(
        reading, node,
        message_format(reading->arena, "give a whole number from %d to %d", rule->least, rule->most));
}

static bool read_switch(const struct reading *reading, const struct node *node) {
    reading->value->number = value_is_true(node->text);
    return reading->value->number || value_is_false(node->text) ||
           refuse(reading, node, MESSAGE("give true or false"));
}

/* 1.5, 1.5s, 1500ms or 0:01.5. */
static bool read_seconds(const struct reading *reading, const struct node *node) {
    double minutes = 0, seconds = 0;
    const char *rest = parse_decimal(node->text, &seconds);
    if (rest && *rest == ':') {
        minutes = seconds;
        rest = parse_decimal(rest + 1, &seconds);
    }
    bool in_ms = rest && key_spells(rest, "ms");
    double total = in_ms ? seconds / 1000 : 60 * minutes + seconds;
    if (!rest || !(in_ms || is_blank(rest) || key_spells(rest, "s")) || minutes < 0 || seconds < 0 ||
        total > LATEST_SECOND)
        return refuse(reading, node, MESSAGE("give seconds from 0 to 2000, like 1.5"));
    reading->value->number = (int)lround(total * 1e6);
    return true;
}

/* By its digits, or by Minecraft's name or code for it. -1 if it is neither. */
static int parse_colour(const char *text) {
    static const struct {
        const char *name;
        int rgb;
    } names[] = {{"black", 0x000000},
                 {"dark_blue", 0x0000AA},
                 {"dark_green", 0x00AA00},
                 {"dark_aqua", 0x00AAAA},
                 {"dark_red", 0xAA0000},
                 {"dark_purple", 0xAA00AA},
                 {"gold", 0xFFAA00},
                 {"gray", 0xAAAAAA},
                 {"dark_gray", 0x555555},
                 {"blue", 0x5555FF},
                 {"green", 0x55FF55},
                 {"aqua", 0x55FFFF},
                 {"red", 0xFF5555},
                 {"light_purple", 0xFF55FF},
                 {"yellow", 0xFFFF55},
                 {"white", 0xFFFFFF},
                 /* These have no code. */
                 {"grey", 0xAAAAAA},
                 {"dark_grey", 0x555555},
                 {"magenta", 0xFF00FF},
                 {"cyan", 0x00FFFF},
                 {"orange", 0xFF8000},
                 {"pink", 0xFF80C0},
                 {"purple", 0xAA00AA}};
    text += strspn(text, " \t");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (key_spells(text, names[i].name))
            return names[i].rgb;
    size_t code_sign = *text == '&' ? 1 : text_starts_with(text, "§") ? strlen("§") : 0;
    const char *digits = text + code_sign;
    digits += *digits == '#' ? 1 : strncasecmp(digits, "0x", 2) == 0 ? 2 : 0;
    size_t count = strspn(digits, HEX_DIGITS);
    int number = 0;
    if (!parse_hex(digits, &number))
        return -1;
    if (count == 3)
        return ((number & 0xF00) << 8 | (number & 0xF0) << 4 | (number & 0xF)) * 0x11;
    return count == 6 ? number : count == 1 && code_sign ? names[number].rgb : -1;
}

static bool read_colour(const struct reading *reading, const struct node *node, const char *text,
                        int *colour) {
    int rgb = parse_colour(text);
    *colour = BACKGROUND_COLOUR | rgb;
    if (rgb >= 0)
        return true;
    /* Only the line tells that a missing value was taken for a comment. */
    struct place place = node->place;
    place.key = reading->rule->name;
    const char *typo = node->kind == NODE_NULL ? typos_explain(place.line_text) : NULL;
    if (typo)
        return diag_error_at(reading->diag, &place, "%s", typo);
    return refuse(reading, node,
                  MESSAGE("give a colour in quotes, like \"#ffffff\", or a name like dark_red"));
}

static bool read_pair(const struct reading *reading, const struct node *node) {
    struct value *value = reading->value;
    bool ok = false;
    if (node->kind == NODE_LIST && node->count == 2) {
        ok = value_parse_integer(node->items[0]->text, &value->number) &&
             value_parse_integer(node->items[1]->text, &value->second);
    } else {
        const char *rest = parse_whole(node->text, &value->number);
        uint32_t between = rest && *rest ? utf8_next(&rest) : 0;
        ok = (between == 'x' || between == 'X' || between == '*' || between == 0xD7) &&
             value_parse_integer(rest, &value->second);
    }
    int most = reading->rule->most;
    return (ok && value->number >= 1 && value->second >= 1 && value->number <= most &&
            value->second <= most) ||
           refuse(reading, node,
                  message_format(reading->arena,
                                 "give two numbers from 1 to %d, across and then down, like 4x2", most));
}

static bool parse_character(const char *text, int *number) {
    const char *rest = text;
    *number = *rest ? (int)utf8_next(&rest) : 0;
    if (!*rest)
        return true;
    if (strncasecmp(text, "U+", 2) == 0 || strncasecmp(text, "\\u", 2) == 0)
        return parse_hex(text + 2, number);
    return value_parse_integer(text, number);
}

static bool read_character(const struct reading *reading, const struct node *node) {
    int *number = &reading->value->number;
    bool ok = parse_character(node->text, number) && *number > ' ' && *number <= 0x10FFFF;
    bool surrogate = *number >= 0xD800 && *number <= 0xDFFF, formatting_sign = *number == 0xA7;
    return (ok && !surrogate && !formatting_sign && !utf8_is_control((uint32_t)*number)) ||
           refuse(reading, node, MESSAGE("give one visible character, or its number like U+E900"));
}

static bool read_text(const struct reading *reading, const struct node *node, const char **text) {
    /* YAML reads a list's bare :wizard: as the key ":wizard" with no value. */
    if (node->kind == NODE_MAP && node->count == 2 && node->items[0]->text[0] == ':' &&
        node->items[1]->kind == NODE_NULL)
        *text = arena_format(reading->arena, "%.*s:", LONGEST_TEXT, node->items[0]->text);
    /* And it reads a bare [VIP] as a list. */
    else if (reading->rule == &key_rules[KEY_TEXT] && is_word_in_brackets(node))
        *text = arena_format(reading->arena, "[%.*s]", LONGEST_TEXT, node->items[0]->text);
    else
        *text = node->text;
    if (strnlen(*text, LONGEST_TEXT + 1) > LONGEST_TEXT)
        return refuse(reading, node, MESSAGE("give text within the limit of 4096 bytes"));
    if (node->kind == NODE_LIST && reading->rule == &key_rules[KEY_GIF])
        return refuse(reading, node,
                      MESSAGE("give each file an entry of its own, or join stills with `frames`"));
    bool may_be_empty = reading->rule == &key_rules[KEY_DESCRIPTION] && node->kind == NODE_SCALAR;
    return may_be_empty || !is_blank(*text) ||
           refuse(reading, node, MESSAGE("give some text, in quotes if it holds # or :"));
}

static bool read_delay(const struct reading *reading, const struct node *node, uint32_t *delay_us) {
    bool is_rate = reading->rule->type == TYPE_FPS;
    double number = 0;
    const char *rest = parse_decimal(node->text, &number);
    bool ok = rest && (is_blank(rest) || strcasecmp(rest, is_rate ? "fps" : "ms") == 0);
    double delay_ms = is_rate && number != 0 ? 1000 / number : number;
    if (!ok || (delay_ms != 0 && (delay_ms < 1 || delay_ms > LONGEST_DELAY_MS)))
        return refuse(reading, node,
                      is_rate ? MESSAGE("give frames a second from 0.001 to 1000, like 12.5")
                              : MESSAGE("give milliseconds from 1 to 1200000, or 0 for a still"));
    *delay_us = (uint32_t)lround(delay_ms * 1000);
    return true;
}

/* A frame's number, or a range like 0-5 or 5-0, onto a malloc'ed list. */
static bool read_range(const struct reading *reading, const struct node *node, const char *text) {
    struct value *value = reading->value;
    int first = 0, last = 0;
    const char *rest = parse_whole(text, &first);
    uint32_t between = rest && *rest ? utf8_next(&rest) : 0;
    bool is_range = between == '-' || between == 0x2013;
    if (!value_parse_integer(is_range ? rest : text, &last) || first < 0 || last < 0)
        return refuse(reading, node, MESSAGE("give frame numbers from 0, like [0, 1, 2, 1] or 0-5"));
    first = is_range ? first : last;
    if (value->count + (size_t)abs(last - first) >= (size_t)reading->rule->most)
        return refuse(reading, node, MESSAGE("give frames within the limit of 10,000 in all"));
    for (int frame = first; frame != last; frame += first < last ? 1 : -1)
        APPEND(value->numbers, value->count, (uint32_t)frame);
    APPEND(value->numbers, value->count, (uint32_t)last);
    return true;
}

static bool read_one_of_choices(const struct reading *reading, const struct node *node, const char *text) {
    int choice = 0;
    if (key_spells(text, "none"))
        return true;
    if (!read_choice(reading, node, text, &choice))
        return false;
    reading->value->number |= 1 << choice;
    return true;
}

static bool read_one_of_colours(const struct reading *reading, const struct node *node, const char *text) {
    int colour = 0;
    bool ok = read_colour(reading, node, text, &colour);
    APPEND(reading->value->numbers, reading->value->count, (uint32_t)colour);
    return ok;
}

/* The brackets may be left out: `order: 0-5, 3`. */
static bool read_parts(const struct reading *reading, const struct node *node,
                       bool (*read)(const struct reading *reading, const struct node *node,
                                    const char *text)) {
    char *text = mem_string(node->text), *part = text;
    bool ok = true;
    while (ok && part) {
        char *next = strchr(part, ',');
        if (next)
            *next++ = '\0';
        ok = read(reading, node, part);
        part = next;
    }
    free(text);
    return ok;
}

static bool read_item(const struct reading *reading, const struct node *node) {
    struct value *value = reading->value;
    switch (reading->rule->type) {
    case TYPE_CHOICES:
        return read_parts(reading, node, read_one_of_choices);
    case TYPE_COLOURS:
        return read_parts(reading, node, read_one_of_colours);
    case TYPE_ORDER:
        return read_parts(reading, node, read_range);
    case TYPE_FPS:
    case TYPE_DELAYS:
        APPEND(value->numbers, value->count, 0);
        if (!read_delay(reading, node, &value->numbers[value->count - 1]))
            return false;
        value->number = (int)value->numbers[0];
        return true;
    default:
        return read_text(reading, node, &value->texts[value->count++]);
    }
}

/* One item stands for a list of one, and a list's empty items are passed over. An empty colour is mostly one
 * that YAML took for a comment. */
static bool read_items(const struct reading *reading, const struct node *node, bool list_allowed) {
    const struct key_rule *rule = reading->rule;
    struct value *value = reading->value;
    bool is_list = list_allowed && node->kind == NODE_LIST, ok = true;
    size_t room = is_list ? node->count : 1;
    if (is_list && room > (size_t)rule->most)
        return diag_error_at(reading->diag, &value->place,
                             "`%s` has %zu items, past the limit of %d; shorten it", rule->name, room,
                             rule->most);
    value->texts = arena_alloc(reading->arena, room + 1, sizeof *value->texts);
    for (size_t i = 0; i < room; i++)
        if (!is_list || node->items[i]->kind != NODE_NULL || rule->type == TYPE_COLOURS)
            ok = read_item(reading, is_list ? node->items[i] : node) && ok;
    arena_keep(reading->arena, value->numbers);
    if (ok && value->count < (size_t)rule->least)
        return diag_error_at(reading->diag, &value->place,
                             "`%s` is an empty list; add an item, or remove the key", rule->name);
    for (size_t i = 0; ok && rule->type == TYPE_DELAYS && value->count > 1 && i < value->count; i++)
        if (value->numbers[i] == 0)
            return diag_error_at(
                reading->diag, &value->place,
                "a list of delays cannot hold 0; leave that frame out with `order`, or write "
                "`delay: 0` alone for a still");
    return ok;
}

/* "no" and "off" make good keywords and hover texts, so where text is taken only a bare `false` counts. */
static bool says_false(const struct reading *reading) {
    const struct node *node = reading->value->node;
    if (reading->rule->type == TYPE_TEXT || reading->rule->type == TYPE_TEXTS)
        return !node->quoted && strcasecmp(node->text, "false") == 0;
    return value_is_false(node->text);
}

bool value_read(enum key key, struct value *value, struct arena *arena, struct diag *diag) {
    const struct reading reading = {&key_rules[key], value, arena, diag};
    if (reading.rule->word && key_spells(value->node->text, reading.rule->word)) {
        value->number = reading.rule->word_means;
        return true;
    }
    if (reading.rule->may_be_false && says_false(&reading)) {
        value->texts = arena_alloc(arena, 1, sizeof *value->texts);
        value->count = reading.rule->type == TYPE_COLOURS;
        value->numbers = value->count ? arena_alloc(arena, 1, sizeof *value->numbers) : NULL;
        return true;
    }
    switch (reading.rule->type) {
    case TYPE_NODE:
        return true;
    case TYPE_NUMBER:
        return read_number(&reading, value->node);
    case TYPE_SWITCH:
        return read_switch(&reading, value->node);
    case TYPE_SECONDS:
        return read_seconds(&reading, value->node);
    case TYPE_COLOUR:
        return read_colour(&reading, value->node, value->node->text, &value->number);
    case TYPE_CHOICE:
        return read_choice(&reading, value->node, value->node->text, &value->number);
    case TYPE_PAIR:
        return read_pair(&reading, value->node);
    case TYPE_CHARACTER:
        return read_character(&reading, value->node);
    case TYPE_TEXT:
    case TYPE_FPS:
        return read_items(&reading, value->node, false);
    default:
        return read_items(&reading, value->node, true);
    }
}
