#include "base/yaml/document.h"

#include "base/util/text.h"
#include "base/yaml/splice.h"

#include <string.h>

struct field *field_empty(struct document *document, enum node_kind kind) {
    struct field *field = arena_alloc(&document->arena, 1, sizeof *field);
    *field = (struct field){.kind = kind, .text = ""};
    return field;
}

struct field *field_text(struct document *document, const char *text) {
    struct field *field = field_empty(document, NODE_SCALAR);
    field->text = arena_keep(&document->arena, mem_string(text));
    return field;
}

struct field *field_word(struct document *document, const char *text) {
    struct field *field = field_text(document, text);
    field->bare = true;
    return field;
}

void field_insert(struct document *document, struct field *holder, size_t index, struct field *item) {
    if (holder->count == holder->room) {
        holder->room = 2 * holder->room + 4;
        struct field **items = arena_alloc(&document->arena, holder->room, sizeof(struct field *));
        for (size_t i = 0; i < holder->count; i++)
            items[i] = holder->items[i];
        holder->items = items;
    }
    memmove(holder->items + index + 1, holder->items + index,
            (holder->count++ - index) * sizeof(struct field *));
    holder->items[index] = item;
}

void field_remove(struct field *holder, size_t index, size_t count) {
    holder->count -= count;
    for (size_t i = index; i < holder->count; i++)
        holder->items[i] = holder->items[i + count];
}

struct field *field_append(struct document *document, struct field *list, struct field *value) {
    list->kind = list->kind == NODE_NULL ? NODE_LIST : list->kind;
    field_insert(document, list, list->count, value);
    return value;
}

struct field *field_put(struct document *document, struct field *map, const char *key, struct field *value) {
    map->kind = NODE_MAP;
    field_append(document, map, field_text(document, key));
    return field_append(document, map, value);
}

struct field *field_copy(struct document *document, const struct field *field) {
    struct field *copy = field_text(document, field->text);
    copy->kind = field->kind;
    copy->bare = field->bare;
    for (size_t i = 0; i < field->count; i++)
        field_append(document, copy, field_copy(document, field->items[i]));
    return copy;
}

struct field *field_of_node(struct document *document, const struct node *node) {
    struct field *field = node->quoted ? field_text(document, node->text) : field_word(document, node->text);
    field->kind = node->kind;
    for (size_t i = 0; i < node->count; i++)
        field_append(document, field, field_of_node(document, node->items[i]));
    return field;
}

static bool are_equal_scalars(const struct field *a, const struct field *b) {
    return a->kind == NODE_SCALAR && b->kind == NODE_SCALAR && text_equal(a->text, b->text);
}

void field_assign(struct document *document, struct field *field, const struct field *value) {
    /* Only quotes tell the text "false" from the word. */
    if (are_equal_scalars(field, value) && (field->bare == value->bare || !text_equal(field->text, "false")))
        return;
    size_t head = 0, tail = 0, shared = field->count < value->count ? field->count : value->count;
    if (field->kind == NODE_LIST && value->kind == NODE_LIST) {
        while (head < shared && are_equal_scalars(field->items[head], value->items[head]))
            head++;
        while (head + tail < shared && are_equal_scalars(field->items[field->count - 1 - tail],
                                                         value->items[value->count - 1 - tail]))
            tail++;
        for (; head + tail < shared; head++)
            field_assign(document, field->items[head], value->items[head]);
    } else {
        field->rewritten = true;
    }
    field_remove(field, head, field->count - head - tail);
    for (size_t i = head; i + tail < value->count; i++)
        field_insert(document, field, i, field_copy(document, value->items[i]));
    field->kind = value->kind;
    field->text = arena_keep(&document->arena, mem_string(value->text));
    field->bare = value->bare;
}

bool field_is_unchanged(const struct field *field) {
    const struct node *origin = field->origin;
    bool same = origin && !field->rewritten && field->kind == origin->kind && field->count == origin->count;
    for (size_t i = 0; same && i < field->count; i++)
        same = field->items[i]->origin == origin->items[i] && field_is_unchanged(field->items[i]);
    return same;
}

bool field_may_have_comment(const struct document *document, const struct field *item) {
    if (!item->home)
        return false;
    const struct node *list = item->home->origin;
    const char *text = document->text, *end = text + list->spans[item->index].end;
    const char *start = text + (item->index ? list->spans[item->index - 1].end : list->span.start);
    const char *next_line = start + strcspn(start, "\r\n");
    start = item->index && next_line < end ? next_line : start;
    return memchr(start, '#', (size_t)(end - start) + strcspn(end, "\r\n"));
}

void field_unalias(struct document *document, struct field *map) {
    if (!map->span.is_alias || map->kind != NODE_MAP || !field_is_unchanged(map))
        return;
    struct field *alias = field_empty(document, NODE_MAP);
    *alias = *map;
    alias->home = NULL;
    map->count = map->room = 0;
    map->rewritten = true;
    field_append(document, map, field_word(document, "<<"));
    field_append(document, map, alias);
}

void document_wrap(struct document *document, const char *key) {
    struct field *root = field_empty(document, NODE_MAP);
    field_put(document, root, key, document->root);
    document->root = root;
}

static struct field *read_field(struct document *document, const struct node *node, struct span span) {
    struct field *field = field_empty(document, node->kind);
    *field = (struct field){node->kind, node->text, !node->quoted, .origin = node, .span = span};
    for (size_t i = 0; i < node->count; i++) {
        struct field *item =
            field_append(document, field, read_field(document, node->items[i], node->spans[i]));
        item->home = field;
        item->index = i;
    }
    return field;
}

bool document_open(struct document *document, struct bytes contents, const char *file,
                   document_repairer *repair, struct diag *diag) {
    *document = (struct document){.repair = repair};
    struct arena *arena = &document->arena;
    document->file = arena_keep(arena, mem_string(file));
    struct buffer text = {0};
    document->encoding = encoding_decode(contents, &text, file, diag);
    document->original = arena_keep(arena, buffer_take(&text));
    if (!document->encoding)
        return false;
    document->text = arena_keep(arena, repair(document->original));
    const struct node *root = tree_parse(document->text, document->file, arena, diag);
    document->root = root ? read_field(document, root, root->span) : NULL;
    return root;
}

/* A list or map in block style that loses its last item reads as null. */
static bool reads_as(const struct node *node, const struct field *field) {
    bool same = (node->kind == field->kind || (node->kind == NODE_NULL && field->kind != NODE_SCALAR)) &&
                node->count == field->count && text_equal(node->text, field->text);
    for (size_t i = 0; same && i < node->count; i++)
        same = reads_as(node->items[i], field->items[i]);
    return same;
}

bool document_write(struct document *document, struct buffer *out, struct diag *diag) {
    struct arena arena = {0};
    struct diag own = {0};
    const char *spliced = arena_keep(&arena, splice_changes(document));
    const struct node *root =
        tree_parse(arena_keep(&arena, document->repair(spliced)), document->file, &arena, &own);
    bool ok = root && reads_as(root, document->root);
    if (ok) {
        encoding_encode(spliced, document->encoding, out);
    } else {
        diag_error_in(
            diag, document->file,
            "this part of the manifest is laid out in a way that packgen cannot change safely; make the "
            "change in a text editor");
    }
    diag_free(&own);
    arena_free(&arena);
    return ok;
}

void document_free(struct document *document) {
    arena_free(&document->arena);
    *document = (struct document){0};
}
