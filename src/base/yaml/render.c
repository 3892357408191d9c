#include "base/yaml/render.h"

#include "base/util/quote.h"
#include "base/util/text.h"

#include <ctype.h>
#include <string.h>

bool render_can_alias(const struct renderer *renderer, const struct field *field) {
    size_t node;
    return field->span.is_alias && strmap_get(&renderer->anchors, field->origin->anchor, &node) &&
           node == (uintptr_t)field->origin && field_is_unchanged(field);
}

bool render_takes_lines(const struct field *field) {
    return field->count && !field->span.is_alias &&
           (field->kind == NODE_MAP || field->items[0]->kind == NODE_MAP);
}

static bool is_safe_word(const char *text) {
    const char *at = text + (*text == '-');
    bool safe = isalnum((uint8_t)*at) && !tree_spells_null(text);
    for (; safe && *at; at++)
        safe = isalnum((uint8_t)*at) || strchr("_-+./", *at);
    return safe || text_equal(text, "<<");
}

static bool is_json_word(const char *text) {
    return !text[strspn(text, "-.0123456789")] || text_equal(text, "true") || text_equal(text, "false");
}

static const char *scalar(struct renderer *renderer, const struct field *field, char quote) {
    struct arena *arena = &renderer->arena;
    const char *text = field->text, *doubled = quote_yaml(arena, text);
    if (field->bare && is_safe_word(text) && (!renderer->as_json || is_json_word(text)))
        return text;
    if (quote == '\'' && !strchr(doubled, '\\'))
        return arena_format(arena, "'%s'", (char *)arena_keep(arena, text_replace(text, "'", "''")));
    return quote || renderer->as_json ? doubled : quote_yaml_if_needed(arena, text);
}

void render_bracketed_item(struct renderer *renderer, const struct field *holder, size_t index) {
    render_inline(renderer, holder->items[index], 0);
    if (holder->kind == NODE_MAP) {
        buffer_add_string(&renderer->out, ": ");
        render_inline(renderer, holder->items[index + 1], 0);
    }
}

void render_inline(struct renderer *renderer, const struct field *field, char quote) {
    struct buffer *out = &renderer->out;
    if (render_can_alias(renderer, field)) {
        buffer_format(out, "*%s", field->origin->anchor);
    } else if (field->kind == NODE_NULL || field->kind == NODE_SCALAR) {
        buffer_add_string(out, field->kind == NODE_NULL ? "null" : scalar(renderer, field, quote));
    } else {
        buffer_add_char(out, field->kind == NODE_MAP ? '{' : '[');
        for (size_t i = 0; i < field->count; i += field_stride(field)) {
            buffer_add_string(out, i ? ", " : "");
            render_bracketed_item(renderer, field, i);
        }
        buffer_add_char(out, field->kind == NODE_MAP ? '}' : ']');
    }
}

void render_new_line(struct renderer *renderer, int column) {
    buffer_format(&renderer->out, "%s%*s", renderer->line_end, column, "");
}

void render_block_item(struct renderer *renderer, const struct field *holder, size_t index, int column) {
    bool in_map = holder->kind == NODE_MAP;
    const struct field *value = holder->items[index + in_map];
    if (in_map)
        render_inline(renderer, holder->items[index], 0);
    buffer_add_char(&renderer->out, in_map ? ':' : '-');
    if (!render_takes_lines(value)) {
        buffer_add_char(&renderer->out, ' ');
        render_inline(renderer, value, 0);
        return;
    }
    for (size_t i = 0; i < value->count; i += field_stride(value)) {
        if (i || in_map)
            render_new_line(renderer, column + 2);
        else
            buffer_add_char(&renderer->out, ' ');
        render_block_item(renderer, value, i, column + 2);
    }
}
