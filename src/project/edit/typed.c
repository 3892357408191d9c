#include "project/edit/typed.h"

#include "pack/manifest/names.h"

#include <string.h>
#include <strings.h>

static bool takes_text(enum key key) {
    return key_rules[key].type == TYPE_TEXT || key_rules[key].type == TYPE_TEXTS;
}

bool typed_is_list(enum key key) {
    enum value_type type = key_rules[key].type;
    return type == TYPE_TEXTS || type == TYPE_CHOICES || type == TYPE_ORDER || type == TYPE_DELAYS ||
           type == TYPE_COLOURS;
}

/* 0 if the text starts with no separator. */
static size_t separator_length(const char *text) {
    static const char *const separators[] = {",", "，", "、"};
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (text_starts_with(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

static const char *next_separator(const char *text) {
    while (*text && !separator_length(text))
        text++;
    return text;
}

bool typed_is_blank(const char *text) {
    return !text[strspn(text, " \t")];
}

static char *item_text(const struct field *item) {
    /* YAML reads a list's bare :wizard: as the key ":wizard" with no value. */
    bool is_keyword = item->kind == NODE_MAP && item->count == 2 && item->items[1]->kind == NODE_NULL;
    return is_keyword ? mem_format("%s:", item->items[0]->text) : mem_string(item->text);
}

void typed_items(const struct field *value, struct strings *items) {
    for (size_t i = 0; value->kind == NODE_LIST && i < value->count; i++)
        if (value->items[i]->kind != NODE_NULL)
            strings_add(items, item_text(value->items[i]));
    if (value->kind == NODE_SCALAR || value->kind == NODE_MAP)
        strings_add(items, item_text(value));
}

/* Within quotes, a quote is doubled. */
static void add_item(struct buffer *text, const char *item, bool quoted) {
    quoted =
        quoted || *next_separator(item) || (*item && strchr("\"'[ ", *item)) || text_ends_with(item, " ");
    char *doubled = text_replace(item, "\"", "\"\"");
    buffer_format(text, quoted ? "\"%s\"" : "%s", quoted ? doubled : item);
    free(doubled);
}

char *typed_text(enum key key, const struct field *value) {
    struct strings items = {0};
    struct buffer text = {0};
    typed_items(value, &items);
    bool is_word = value->kind == NODE_SCALAR && value->bare;
    /* YAML reads a bare [VIP] as a list. */
    bool has_brackets = key == KEY_TEXT && value->kind == NODE_LIST;
    buffer_add_string(&text, has_brackets ? "[" : "");
    for (size_t i = 0; i < items.count; i++) {
        buffer_add_string(&text, !i ? "" : key_rules[key].type == TYPE_PAIR ? "x" : ", ");
        if (key_rules[key].type == TYPE_TEXTS)
            add_item(&text, items.items[i], !is_word && strcasecmp(items.items[i], "false") == 0);
        else
            buffer_add_string(&text, items.items[i]);
    }
    buffer_add_string(&text, has_brackets ? "]" : "");
    strings_free(&items);
    return buffer_take(&text);
}

/* Adds what stands in quotes at the start, and returns the rest. NULL if that is not the whole of an item. */
static const char *take_quoted(const char *text, struct strings *items) {
    char mark = *text;
    if (mark != '"' && mark != '\'')
        return NULL;
    struct buffer item = {0};
    for (text++; *text && (*text != mark || text[1] == mark); text += *text == mark ? 2 : 1)
        buffer_add_char(&item, *text);
    const char *rest = *text ? text + 1 + strspn(text + 1, " \t") : NULL;
    rest = rest && (!*rest || separator_length(rest)) ? rest : NULL;
    if (rest && item.size)
        strings_add(items, buffer_take(&item));
    buffer_free(&item);
    return rest;
}

static void split(const char *text, struct strings *items) {
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        const char *rest = take_quoted(text, items);
        if (!rest) {
            rest = next_separator(text);
            char *item = mem_copy(text, (size_t)(rest - text));
            if (!typed_is_blank(item))
                strings_add(items, name_trim(item));
            free(item);
        }
        text = rest + separator_length(rest);
    }
}

struct field *typed_list(struct document *document, enum key key, const struct strings *items) {
    if (!items->count && key_rules[key].type != TYPE_CHOICES)
        return NULL;
    if (items->count == 1 &&
        (key_rules[key].type == TYPE_DELAYS || key_rules[key].type == TYPE_COLOURS || key == KEY_EFFECT))
        return field_word(document, items->items[0]);
    struct field *list = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < items->count; i++)
        field_append(document, list, (takes_text(key) ? field_text : field_word)(document, items->items[i]));
    return list;
}

/* Brackets make a list only as in YAML: one keyword may well be [smile], or a pattern [ab]*.[gG]. */
static char *without_brackets(enum key key, const char *text) {
    size_t length = strlen(text);
    bool has_them = *text == '[' && text[length - 1] == ']';
    if (has_them && takes_text(key))
        has_them = length == 2 || strchr("\"':", text[1 + strspn(text + 1, " ")]) ||
                   (*next_separator(text) && strchr(text, ']') == text + length - 1);
    return has_them ? mem_copy(text + 1, length - 2) : mem_string(text);
}

struct field *typed_value(struct document *document, enum key key, const char *text) {
    if (typed_is_blank(text))
        return NULL;
    const struct key_rule *rule = &key_rules[key];
    const char *trimmed = arena_keep(&document->arena, name_trim(text));
    if ((rule->may_be_false || key == KEY_PERMISSION) && strcasecmp(trimmed, "false") == 0)
        return field_word(document, "false");
    if (rule->type == TYPE_TEXT)
        return field_text(document, trimmed);
    if (rule->type == TYPE_CHARACTER)
        return field_word(document, trimmed);
    struct strings items = {0};
    split(arena_keep(&document->arena, without_brackets(key, trimmed)), &items);
    struct field *value = typed_is_list(key) || (rule->type == TYPE_PAIR && items.count == 2)
                              ? typed_list(document, key, &items)
                              : field_word(document, items.count == 1 ? items.items[0] : trimmed);
    strings_free(&items);
    return value;
}
