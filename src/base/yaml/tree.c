#include "base/yaml/tree.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/numbers.h"
#include "base/util/strmap.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "base/yaml/typos.h"

#include <string.h>
#include <yaml.h>

struct parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text, *file;
    const char *line_text; /* the line last asked for, as places are mostly asked for in order */
    size_t line;
    yaml_mark_t mark; /* likewise */
    const char *marked;
    size_t end;            /* of the latest scalar, alias or bracket */
    struct strmap anchors; /* to an index of `anchored` */
    struct node **anchored;
    size_t anchor_count, weight;
    struct place content_end; /* of the latest scalar, alias or bracket */
    struct arena *arena;
    struct diag *diag;
};

static size_t line_break_length(const char *at) {
    if (*at == '\r' || *at == '\n')
        return at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    if (*at == '\xC2')
        return at[1] == '\x85' ? 2 : 0;
    return *at == '\xE2' && at[1] == '\x80' && (at[2] == '\xA8' || at[2] == '\xA9') ? 3 : 0;
}

const char *tree_next_line(const char *line) {
    while (*line && !line_break_length(line))
        line++;
    return line + line_break_length(line);
}

static struct place place_of(struct parser *parser, yaml_mark_t mark) {
    if (mark.line < parser->line) {
        parser->line = 0;
        parser->line_text = parser->text;
    }
    for (; parser->line < mark.line; parser->line++)
        parser->line_text = tree_next_line(parser->line_text);
    return (struct place){.file = parser->file,
                          .line = (int)mark.line + 1,
                          .column = (int)mark.column + 1,
                          .line_text = parser->line_text};
}

/* Goes on from the mark before, as a whole manifest may be on one line. */
static size_t offset_of(struct parser *parser, yaml_mark_t mark) {
    if (mark.line != parser->mark.line || mark.column < parser->mark.column) {
        parser->marked = place_of(parser, mark).line_text;
        parser->mark = (yaml_mark_t){.line = mark.line};
    }
    for (; parser->mark.column < mark.column && *parser->marked; parser->mark.column++)
        utf8_next(&parser->marked);
    return (size_t)(parser->marked - parser->text);
}

/* libyaml gives only a byte offset for a character that it refuses. */
static yaml_mark_t mark_of_offset(const char *text, size_t offset) {
    yaml_mark_t mark = {0};
    const char *at = text;
    for (const char *next; *(next = tree_next_line(at)) && next <= text + offset; at = next)
        mark.line++;
    for (; at < text + offset && *at; mark.column++)
        utf8_next(&at);
    return mark;
}

/* libyaml names a problem only by these words. Most of its problems mean that something is out of place. */
static const char *explain_problem(const char *problem) {
    static const char *const known[][2] = {
        {"expected ':'", MESSAGE("a key has no colon")},
        {"expected ',' or", MESSAGE("a comma or a closing bracket should stand here")},
        {"mapping values", MESSAGE("a colon cannot stand here")},
        {"sequence entries", MESSAGE("a dash cannot stand here")},
        {"cannot start any token", MESSAGE("no value can start with this character")},
        {"escape", MESSAGE("a backslash is not followed by a valid escape")},
        {"hexdecimal", MESSAGE("a backslash is not followed by a valid escape")},
        {"unexpected end", MESSAGE("it ends too soon")}};
    for (size_t i = 0; problem && i < COUNT_OF(known); i++)
        if (strstr(problem, known[i][0]))
            return known[i][1];
    return MESSAGE("this does not fit the lines above it");
}

static bool report_syntax(struct parser *parser) {
    const yaml_parser_t *yaml = &parser->yaml;
    const char *problem = explain_problem(yaml->problem);
    if (yaml->error == YAML_READER_ERROR) {
        struct place place = place_of(parser, mark_of_offset(parser->text, yaml->problem_offset));
        return diag_error_at(
            parser->diag, &place,
            "YAML does not allow control characters; save the manifest as plain text in UTF-8");
    }
    struct place place = place_of(parser, yaml->problem_mark);
    /* A typo often shows only on the next line, once YAML has taken it for the start of a long value. */
    yaml_mark_t suspects[] = {yaml->problem_mark,
                              yaml->context ? yaml->context_mark : yaml->problem_mark,
                              {.line = yaml->problem_mark.line - (yaml->problem_mark.line > 0)}};
    for (size_t i = 0; i < COUNT_OF(suspects); i++) {
        struct place suspect = place_of(parser, suspects[i]);
        const char *typo = typos_explain(suspect.line_text);
        if (typo)
            return diag_error_at(parser->diag, &suspect, "%s", typo);
    }
    if (yaml->context && strstr(yaml->context, "quoted scalar")) {
        place = place_of(parser, yaml->context_mark);
        return diag_error_at(parser->diag, &place,
                             "this is not valid YAML (%s); close the quotes, and use 'single quotes' around "
                             "text with a backslash",
                             problem);
    }
    return diag_error_at(parser->diag, &place,
                         "this is not valid YAML (%s); line up the keys of an entry with spaces, close each "
                         "bracket, and put quotes around text that holds : or #",
                         problem);
}

static bool advance(struct parser *parser) {
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event) || report_syntax(parser);
}

static void note_content(struct parser *parser) {
    parser->end = offset_of(parser, parser->event.end_mark);
    parser->content_end.line = (int)parser->event.end_mark.line + 1;
    parser->content_end.column = (int)parser->event.end_mark.column + 1;
}

static bool within_limits(struct parser *parser, const struct place *place, size_t weight, int depth) {
    parser->weight += weight;
    if (depth > MAX_MANIFEST_DEPTH)
        return diag_error_at(parser->diag, place,
                             "the manifest is nested deeper than the limit of %d levels; flatten it",
                             MAX_MANIFEST_DEPTH);
    if (parser->weight > MAX_MANIFEST_NODES)
        return diag_error_at(parser->diag, place,
                             "the manifest passes the limit of a million nodes, counting what its aliases "
                             "repeat; use fewer aliases, or split it");
    return true;
}

static struct node *follow_alias(struct parser *parser, const struct place *place, int depth) {
    const char *name = (const char *)parser->event.data.alias.anchor;
    size_t index;
    if (!strmap_get(&parser->anchors, name, &index)) {
        diag_error_at(parser->diag, place,
                      "no anchor &%.60s is complete before this alias; define it first, or put quotes around "
                      "text that starts with *",
                      name);
        return NULL;
    }
    struct node *node = parser->anchored[index];
    node->aliased = true;
    note_content(parser);
    return within_limits(parser, place, node->weight, depth + node->depth) ? node : NULL;
}

/* Word processors curl the quotes that were typed. */
static bool in_curly_quotes(const char *text) {
    return strlen(text) >= 6 && ((text_starts_with(text, "\u201C") && text_ends_with(text, "\u201D")) ||
                                 (text_starts_with(text, "\u2018") && text_ends_with(text, "\u2019")));
}

bool tree_spells_null(const char *word) {
    return text_equal(word, "null") || text_equal(word, "Null") || text_equal(word, "NULL");
}

static bool read_scalar(struct parser *parser, struct node *node) {
    const char *text = (const char *)parser->event.data.scalar.value;
    size_t length = parser->event.data.scalar.length;
    bool plain = parser->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    node->quoted = !plain;
    note_content(parser);
    /* A block scalar runs on over the blank lines after it. */
    while (parser->end > node->span.start && strchr(" \r\n", parser->text[parser->end - 1]))
        parser->end--;
    /* YAML takes the keyword !wave for a tag. */
    const char *tag = (const char *)parser->event.data.scalar.tag;
    if (plain && tag && tag[0] == '!' && tag[1]) {
        text = arena_format(parser->arena, "%s%s%s", tag, length ? " " : "", text);
        length = strlen(text);
    }
    if (strlen(text) != length)
        return diag_error_at(parser->diag, &node->place, "text cannot hold the character U+0000; remove it");
    if (strstr(text, REPLACEMENT_CHARACTER_UTF8))
        return diag_error_at(parser->diag, &node->place,
                             "this text is not UTF-8; save the manifest again with the encoding UTF-8");
    if (plain && (!length || text_equal(text, "~") || tree_spells_null(text)))
        return true;
    /* A block scalar ends with the line break of its last line, which nobody means as text. */
    yaml_scalar_style_t style = parser->event.data.scalar.style;
    while ((style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) && length &&
           text[length - 1] == '\n')
        length--;
    size_t quote = plain && in_curly_quotes(text) ? strlen("\u201C") : 0;
    node->kind = NODE_SCALAR;
    node->text = arena_keep(parser->arena, mem_copy(text + quote, length - 2 * quote));
    return true;
}

static struct node *read_node(struct parser *parser, int depth);

static bool read_items(struct parser *parser, struct node *node, int depth) {
    bool is_map = parser->event.type == YAML_MAPPING_START_EVENT;
    node->kind = is_map ? NODE_MAP : NODE_LIST;
    node->bracketed = is_map ? parser->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                             : parser->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    node->depth = 1;
    bool ok = within_limits(parser, &node->place, 0, depth + 1) && advance(parser);
    while (ok && parser->event.type != (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
        struct span span = {offset_of(parser, parser->event.start_mark),
                            .is_alias = parser->event.type == YAML_ALIAS_EVENT};
        struct node *item = read_node(parser, depth + 1);
        ok = item && advance(parser);
        if (ok) {
            span.end = parser->end;
            node->spans = mem_grow(node->spans, node->count, sizeof span);
            node->spans[node->count] = span;
            APPEND(node->items, node->count, item);
            node->depth = max_int(node->depth, item->depth + 1);
            node->weight += item->weight;
        }
    }
    arena_keep(parser->arena, node->items);
    arena_keep(parser->arena, node->spans);
    /* The one pair of [key: value] has no brackets of its own. */
    if (ok && node->bracketed && parser->event.end_mark.index > parser->event.start_mark.index)
        note_content(parser);
    return ok;
}

static const char *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    return (const char *)(event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                                  : event->data.sequence_start.anchor);
}

/* Reads the node that starts at the present event, and stops on its last event. */
static struct node *read_node(struct parser *parser, int depth) {
    struct place place = place_of(parser, parser->event.start_mark);
    if (parser->event.type == YAML_ALIAS_EVENT)
        return follow_alias(parser, &place, depth);
    struct node *node = arena_alloc(parser->arena, 1, sizeof *node);
    *node = (struct node){.place = place, .text = "", .weight = 1};
    node->span.start = offset_of(parser, parser->event.start_mark);
    const char *anchor = anchor_of(&parser->event);
    if (anchor)
        anchor = node->anchor = arena_keep(parser->arena, mem_string(anchor));
    if (!within_limits(parser, &place, 1, depth) ||
        !(parser->event.type == YAML_SCALAR_EVENT ? read_scalar(parser, node)
                                                  : read_items(parser, node, depth)))
        return NULL;
    node->span.end = parser->end;
    node->end_line = parser->content_end.line;
    node->end_column = parser->content_end.column;
    if (anchor) {
        strmap_put(&parser->anchors, anchor, parser->anchor_count);
        APPEND(parser->anchored, parser->anchor_count, node);
    }
    return node;
}

static const struct node *read_documents(struct parser *parser) {
    struct node *root = arena_alloc(parser->arena, 1, sizeof *root);
    *root = (struct node){.place = place_of(parser, (yaml_mark_t){0}), .text = ""};
    while (advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (parser->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        struct node *document = advance(parser) ? read_node(parser, 0) : NULL;
        if (!document)
            return NULL;
        if (document->kind != NODE_NULL && root->kind != NODE_NULL) {
            diag_error_at(parser->diag, &document->place,
                          "a second YAML document starts here; remove the --- above it");
            return NULL;
        }
        if (document->kind != NODE_NULL)
            root = document;
    }
    return NULL;
}

const struct node *tree_parse(const char *text, const char *file, struct arena *arena, struct diag *diag) {
    struct parser parser = {
        .text = text, .file = file, .line_text = text, .marked = text, .arena = arena, .diag = diag};
    mem_check(yaml_parser_initialize(&parser.yaml) ? &parser : NULL);
    yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)text, strlen(text));
    const struct node *root = read_documents(&parser);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    strmap_free(&parser.anchors);
    free(parser.anchored);
    return root;
}
