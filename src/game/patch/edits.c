#include "game/patch/edits.h"

#include "base/util/text.h"

static struct token_edit *edit_of(struct edits *edits, size_t index) {
    if (!edits->items)
        edits->items = arena_alloc(&edits->arena, edits->tokens->count, sizeof *edits->items);
    return &edits->items[index];
}

bool edits_prefix(struct edits *edits, size_t index, const char *prefix) {
    struct token_edit *edit = edit_of(edits, index);
    if (edit->prefix)
        return text_equal(edit->prefix, prefix);
    edit->prefix = prefix;
    edits->changes_text = edits->changes_text || *prefix;
    return true;
}

void edits_drop(struct edits *edits, size_t first, size_t last, bool directives_too) {
    edits->changes_text = true;
    for (size_t i = first; i <= last; i++) {
        if (!directives_too && edits->tokens->items[i].kind == TOKEN_DIRECTIVE)
            i = tokens_directive_end(edits->tokens, i);
        else
            edit_of(edits, i)->is_dropped = true;
    }
}

bool edits_drops(const struct edits *edits, size_t index) {
    return edits->items && edits->items[index].is_dropped;
}

static void add_lines(struct edits *edits, const char **place, size_t number, const char *lines) {
    char *key = mem_format("%zu %s", number, lines);
    if (strmap_add(&edits->added, key))
        *place = arena_format(&edits->arena, "%s%s", *place ? *place : "", lines);
    edits->changes_text = true;
    free(key);
}

void edits_add_before(struct edits *edits, size_t index, const char *lines) {
    add_lines(edits, &edit_of(edits, index)->before, 2 * index, lines);
}

void edits_add_after(struct edits *edits, size_t index, const char *lines) {
    add_lines(edits, &edit_of(edits, index)->after, 2 * index + 1, lines);
}

void edits_print_words(const struct edits *edits, size_t first, size_t end, struct buffer *out) {
    for (size_t i = first; i < end; i++) {
        const struct token *token = &edits->tokens->items[i];
        const char *prefix = edits->items ? edits->items[i].prefix : NULL;
        token_print(out, token, prefix ? prefix : "");
        buffer_add_string(out, token->text);
    }
}

static void print_lines(const char *lines, struct buffer *out) {
    if (lines) {
        tokens_end_line(out);
        buffer_add_string(out, lines);
    }
}

void edits_print(const struct edits *edits, struct buffer *out) {
    for (size_t i = 0; i < edits->tokens->count; i++) {
        const struct token_edit edit = edits->items ? edits->items[i] : (struct token_edit){0};
        print_lines(edit.before, out);
        if (!edit.is_dropped)
            edits_print_words(edits, i, i + 1, out);
        print_lines(edit.after, out);
    }
    tokens_end_line(out);
}

void edits_free(struct edits *edits) {
    strmap_free(&edits->added);
    arena_free(&edits->arena);
}
