/* Writes a changed document by editing the user's text, so that all that did not change keeps its bytes.
 *
 * Each field knows the node that it was read from, and so its span in the text. The splicer walks the
 * fields in the order of the text, with a cursor that only moves forward: copy_to copies the text up to an
 * offset, skip_to drops it, and anything new is rendered in between. A list or map that keeps its shape is
 * spliced item by item, in block style or within its brackets: items that are gone are dropped with their
 * lines or commas, and new ones go after their neighbour. Any other changed value is replaced whole.
 *
 * An anchor whose value changes is dropped. The first alias that still needs the old value then gets that
 * value, written out, and the anchor.
 *
 * Spans count bytes of the repaired text that YAML parsed, but the bytes are copied from the original. The
 * two have the same number of characters, so the cursor steps through both a character at a time. */
#include "base/yaml/splice.h"

#include "base/util/utf8.h"
#include "base/yaml/render.h"

#include <string.h>

#define BLANKS " \t\r\n"

struct splicer {
    struct renderer to;
    const char *text;     /* as repaired, which spans count in */
    size_t at;            /* all before this is dealt with */
    const char *original; /* the same place in the user's text */
};

/* What is around a value. */
struct position {
    size_t key_end; /* where its key ends; 0 in a list */
    int column;     /* of its key or dash */
    bool bracketed;
};

static void skip_to(struct splicer *self, size_t offset) {
    const char *at = self->text + self->at;
    for (; at < self->text + offset && *self->original; utf8_next(&self->original))
        utf8_next(&at);
    self->at = (size_t)(at - self->text);
}

static void copy_to(struct splicer *self, size_t offset) {
    const char *from = self->original;
    skip_to(self, offset);
    buffer_add(&self->to.out, from, (size_t)(self->original - from));
}

static size_t line_end(const struct splicer *self, size_t offset) {
    return offset + strcspn(self->text + offset, "\r\n");
}

static size_t next_line(const struct splicer *self, size_t offset) {
    return (size_t)(tree_next_line(self->text + offset) - self->text);
}

static int column_of(const struct splicer *self, size_t offset) {
    size_t start = offset;
    while (start && !strchr("\r\n", self->text[start - 1]))
        start--;
    return (int)(offset - start);
}

/* The offset of the first thing from here on that is not a space, a line break or a comment. */
static size_t next_token(const struct splicer *self, size_t offset) {
    for (offset += strspn(self->text + offset, BLANKS); self->text[offset] == '#';
         offset += strspn(self->text + offset, BLANKS))
        offset = line_end(self, offset);
    return offset;
}

/* Where the value itself starts, after its anchor and any !!tag. */
static size_t body_of(const struct splicer *self, const struct field *field) {
    const struct node *node = field->origin;
    size_t at = field->span.start, limit = node->count ? node->spans[0].start : field->span.end;
    while (at < limit && (self->text[at] == '&' || (self->text[at] == '!' && node->text[0] != '!')))
        at = next_token(self, at + strcspn(self->text + at, BLANKS));
    return at < limit ? at : limit;
}

/* Takes back the spaces at the end of the output, and returns whether it then ends a line. */
static bool trim_output(struct splicer *self) {
    struct buffer *out = &self->to.out;
    for (bool more = true; more;) {
        size_t wide = out->size >= 2 && bytes_have(buffer_bytes(out), out->size - 2, "\xC2\xA0") ? 2 : 0;
        more = wide || (out->size && strchr(" \t", out->data[out->size - 1]));
        if (more)
            buffer_cut(out, out->size - (wide ? wide : 1));
    }
    return !out->size || strchr("\r\n", out->data[out->size - 1]);
}

/* Writes an item on new lines, after the line that holds `offset` and the comments indented under it. */
static void add_lines(struct splicer *self, size_t offset, const struct field *holder, size_t index,
                      int column) {
    for (size_t spaces, line = next_line(self, offset);
         (spaces = strspn(self->text + line, " ")) > (size_t)column && self->text[line + spaces] == '#';
         line = next_line(self, line))
        offset = line;
    copy_to(self, line_end(self, offset));
    struct buffer *out = &self->to.out;
    bool starts_line = !out->size || strchr("\r\n", out->data[out->size - 1]);
    buffer_format(out, "%s%*s", starts_line ? "" : self->to.line_end, column, "");
    render_block_item(&self->to, holder, index, column);
    buffer_add_string(out, starts_line ? self->to.line_end : "");
}

static void splice_value(struct splicer *self, const struct field *field, struct position position);

/* The item that stood at `index` in the text, from its key or dash to the end of its value. */
static struct span old_item(const struct splicer *self, const struct field *holder, size_t index) {
    const struct node *node = holder->origin;
    struct span span = {node->spans[index].start, node->spans[index + field_stride(holder) - 1].end, false};
    if (node->kind == NODE_LIST && !node->bracketed)
        span.start = index ? next_token(self, node->spans[index - 1].end) : body_of(self, holder);
    /* A key with no colon has its empty value wherever the next token is. */
    if (node->kind == NODE_MAP && node->spans[index + 1].start == span.end &&
        self->text[next_token(self, node->spans[index].end)] != ':')
        span.end = node->spans[index].end;
    return span;
}

static void splice_item(struct splicer *self, const struct field *holder, size_t index, int column) {
    struct position position = {0, column, holder->origin->bracketed};
    splice_value(self, holder->items[index], position);
    position.key_end = holder->items[index]->span.end;
    if (holder->kind == NODE_MAP)
        splice_value(self, holder->items[index + 1], position);
}

static void drop_lines(struct splicer *self, struct span item) {
    copy_to(self, item.start);
    size_t size = self->to.out.size, end = line_end(self, item.end);
    int spaces = 0;
    if (trim_output(self)) {
        skip_to(self, next_line(self, end));
        return;
    }
    /* The key shares its line with a dash. The next key moves up into its place, unless a comment is between.
     */
    size_t next = end + strspn(self->text + end, BLANKS);
    if (self->text[next] != '#' && column_of(self, next) == column_of(self, item.start)) {
        spaces = (int)(size - self->to.out.size);
        end = next;
    }
    buffer_format(&self->to.out, "%*s", spaces, "");
    skip_to(self, end);
}

static void splice_block(struct splicer *self, const struct field *field) {
    size_t stride = field_stride(field), old = 0, first = old_item(self, field, 0).start;
    int column = column_of(self, first);
    for (size_t i = 0; i < field->count; i += stride) {
        if (field->items[i]->home == field) {
            for (; old < field->items[i]->index; old += stride)
                drop_lines(self, old_item(self, field, old));
            splice_item(self, field, i, column);
            old += stride;
        } else if (old) {
            add_lines(self, old_item(self, field, old - stride).end, field, i, column);
        } else {
            copy_to(self, first);
            render_block_item(&self->to, field, i, column);
            render_new_line(&self->to, column);
        }
    }
    for (; old < field->origin->count; old += stride)
        drop_lines(self, old_item(self, field, old));
}

/* Removes an item, the comma after it and the spaces up to the next item. A comment among them stays. */
static void drop_with_comma(struct splicer *self, struct span item) {
    copy_to(self, item.start);
    skip_to(self, item.end);
    size_t comma = next_token(self, item.end);
    if (self->text[comma] != ',')
        return;
    if (memchr(self->text + item.end, '#', comma - item.end))
        copy_to(self, comma);
    size_t next = comma + 1 + strspn(self->text + comma + 1, BLANKS);
    skip_to(self, self->text[next] == '#' ? comma + 1 : next);
}

static void add_comma(struct splicer *self, int column) {
    buffer_add_char(&self->to.out, ',');
    if (column < 0)
        buffer_add_char(&self->to.out, ' ');
    else
        render_new_line(&self->to, column);
}

static void splice_brackets(struct splicer *self, const struct field *field) {
    size_t stride = field_stride(field), old = 0, old_count = field->origin->count;
    size_t open = body_of(self, field),
           first = old_count ? old_item(self, field, 0).start : field->span.end - 1;
    /* Items that have a line each go on that way. */
    int column = old_count && strcspn(self->text + open, "\r\n") < first - open ? column_of(self, first) : -1;
    for (size_t i = 0; i < field->count; i += stride) {
        if (field->items[i]->home == field) {
            if (i && !old)
                add_comma(self, column);
            for (; old < field->items[i]->index; old += stride)
                drop_with_comma(self, old_item(self, field, old));
            splice_item(self, field, i, column);
            old += stride;
        } else {
            copy_to(self, old ? old_item(self, field, old - stride).end : first);
            if (i)
                add_comma(self, column);
            render_bracketed_item(&self->to, field, i);
        }
    }
    if (old == old_count)
        return;
    size_t from = old ? old_item(self, field, old - stride).end : first;
    size_t to = old_item(self, field, old_count - stride).end;
    if (old && memchr(self->text + from, '#', to - from)) {
        for (; old < old_count; old += stride)
            drop_with_comma(self, old_item(self, field, old));
        return;
    }
    copy_to(self, from);
    size_t comma = next_token(self, to);
    skip_to(self, !field->count && self->text[comma] == ',' ? comma + 1 : to);
}

static void drop_anchor(struct splicer *self, const struct field *field) {
    size_t start = field->span.start;
    while (self->text[start] == '!')
        start = next_token(self, start + strcspn(self->text + start, BLANKS));
    size_t end = start + 1 + strlen(field->origin->anchor);
    copy_to(self, start);
    if (strchr("\r\n", self->text[end]))
        trim_output(self);
    skip_to(self, end + (self->text[end] == ' '));
}

/* Removes the old value, and returns the quotation mark that it had. */
static char clear_value(struct splicer *self, const struct field *field, struct position position,
                        bool takes_lines) {
    const struct node *old = field->origin;
    bool is_own = !field->span.is_alias, is_block = is_own && old->count && !old->bracketed;
    size_t body = is_own ? body_of(self, field) : field->span.start;
    size_t start = is_own && !old->aliased && !is_block && !takes_lines ? body : field->span.start;
    bool is_empty = start == field->span.end, lacks_colon = false;
    if (position.key_end && (is_block || takes_lines || field->span.start == field->span.end)) {
        size_t colon = next_token(self, position.key_end);
        lacks_colon = self->text[colon] != ':';
        start = lacks_colon ? position.key_end : colon + 1;
        is_empty = true;
    }
    copy_to(self, start);
    skip_to(self, lacks_colon ? start : field->span.end);
    buffer_add_string(&self->to.out, lacks_colon                                      ? ": "
                                     : is_empty && !(takes_lines && position.key_end) ? " "
                                                                                      : "");
    return is_own && old->quoted && strchr("'\"", self->text[body]) ? self->text[body] : '\0';
}

static void replace_value(struct splicer *self, const struct field *field, struct position position) {
    const struct node *old = field->origin;
    bool takes_lines = !position.bracketed && !old->bracketed && render_takes_lines(field);
    char quote = clear_value(self, field, position, takes_lines);
    if (!takes_lines) {
        render_inline(&self->to, field, quote);
        return;
    }
    bool is_empty = field->span.start == field->span.end;
    int column = position.key_end || is_empty ? position.column + 2 : column_of(self, field->span.start);
    for (size_t i = 0; i < field->count; i += field_stride(field)) {
        if (i || position.key_end)
            add_lines(self, field->span.end, field, i, column);
        else
            render_block_item(&self->to, field, i, column);
    }
}

static void splice_value(struct splicer *self, const struct field *field, struct position position) {
    const struct node *old = field->origin;
    if (render_can_alias(&self->to, field))
        return;
    bool unchanged = field_is_unchanged(field);
    bool lacks_brackets = old->bracketed && old->count && old->spans[0].start == old->span.start;
    bool keeps_shape = !field->rewritten && field->kind == old->kind && (old->count || old->bracketed) &&
                       (unchanged || !lacks_brackets);
    if (field->span.is_alias && unchanged) {
        copy_to(self, field->span.start);
        skip_to(self, field->span.end);
        buffer_format(&self->to.out, "&%s ", old->anchor);
        render_inline(&self->to, field, 0);
    } else if (!field->span.is_alias && keeps_shape) {
        if (old->aliased && !unchanged)
            drop_anchor(self, field);
        (old->bracketed ? splice_brackets : splice_block)(self, field);
    } else if (!unchanged) {
        replace_value(self, field, position);
    }
    if (unchanged && old->anchor)
        strmap_put(&self->to.anchors, old->anchor, (uintptr_t)old);
}

/* The old root goes on as the value of the last key. A block list needs no more indentation for that. */
static void splice_wrapped(struct splicer *self, const struct field *root) {
    const struct field *inner = root->items[root->count - 1];
    int column = column_of(self, inner->span.start);
    copy_to(self, inner->span.start);
    for (size_t i = 0; i + 2 < root->count; i += 2) {
        render_block_item(&self->to, root, i, column);
        render_new_line(&self->to, column);
    }
    buffer_format(&self->to.out, "%s:", root->items[root->count - 2]->text);
    render_new_line(&self->to, column + 2 * inner->origin->bracketed);
    splice_value(self, inner, (struct position){0});
}

char *splice_changes(const struct document *document) {
    const char *text = document->text, *first_break = text + strcspn(text, "\r\n");
    const struct field *root = document->root;
    const struct node *old = root->origin;
    struct splicer self = {.text = text, .original = document->original};
    self.to.line_end = *first_break != '\r' ? "\n" : first_break[1] == '\n' ? "\r\n" : "\r";
    self.to.as_json = old && old->bracketed && old->count && old->items[0]->quoted;
    if (!old)
        splice_wrapped(&self, root);
    else if (old->kind != NODE_NULL)
        splice_value(&self, root, (struct position){0});
    for (size_t i = 0; old && old->kind == NODE_NULL && i < root->count; i += field_stride(root))
        add_lines(&self, strlen(text), root, i, 0);
    buffer_add_string(&self.to.out, self.original);
    strmap_free(&self.to.anchors);
    arena_free(&self.to.arena);
    return buffer_take(&self.to.out);
}
