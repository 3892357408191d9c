#include "game/glsl/declarations.h"

#include "base/util/message.h"

#define LONGEST_CALL 2000

struct parser {
    struct declarations *list;
    const struct code *code;
    size_t at;
};

static const struct token *next(const struct parser *parser) {
    return code_at(parser->code, parser->at);
}

static bool take(struct parser *parser, const char *text) {
    bool found = token_is(next(parser), text);
    parser->at += found;
    return found;
}

static const char *take_word(struct parser *parser) {
    return next(parser)->kind == TOKEN_WORD ? code_at(parser->code, parser->at++)->text : NULL;
}

static bool fail(struct parser *parser) {
    bool ended = parser->at >= parser->code->count;
    return glsl_fail(
        &parser->list->fault, code_at(parser->code, ended ? parser->code->count - 1 : parser->at), false,
        ended ? MESSAGE("it ends in the middle of a declaration") : MESSAGE("a declaration cannot be read"));
}

/* Moves past one token, or past a bracket and all that it holds. */
static bool skip(struct parser *parser) {
    int depth = 0;
    do {
        depth += code_nesting(parser->code, parser->at);
        if (depth < 0 || parser->at >= parser->code->count)
            return fail(parser);
        parser->at++;
    } while (depth);
    return true;
}

static bool skip_sizes(struct parser *parser) {
    bool any = token_is(next(parser), "[");
    while (token_is(next(parser), "[") && skip(parser))
        continue;
    return any;
}

static void read_layout(struct parser *parser, struct declaration *common) {
    const struct code *code = parser->code;
    size_t start = parser->at;
    skip(parser);
    for (size_t i = start; i < parser->at; i++) {
        if (!code_is(code, i, "location"))
            continue;
        common->has_layout_location = true;
        if (code_at(code, i + 2)->kind == TOKEN_NUMBER &&
            (code_is(code, i + 3, ")") || code_is(code, i + 3, ",")))
            common->location = (int)(strtoul(code_at(code, i + 2)->text, NULL, 0) & 0xFFFF);
    }
}

static void read_qualifiers(struct parser *parser, struct declaration *common) {
    static const char *const others[] = {"flat",      "smooth",  "noperspective", "centroid", "invariant",
                                         "precision", "precise", "highp",         "mediump",  "lowp"};
    for (size_t before = NOT_IN_SOURCE; before != parser->at;) {
        before = parser->at;
        if (take(parser, "layout"))
            read_layout(parser, common);
        else if (take(parser, "in") || take(parser, "attribute"))
            common->storage = STORAGE_IN;
        else if (take(parser, "out"))
            common->storage = STORAGE_OUT;
        else if (take(parser, "const"))
            common->is_constant = true;
        else if (take(parser, "varying"))
            common->storage = STORAGE_PLAIN;
        else if (take(parser, "uniform"))
            common->storage = STORAGE_UNIFORM;
        for (size_t i = 0; i < COUNT_OF(others); i++)
            take(parser, others[i]);
    }
}

/* Everything after the type: a function, or some variables. */
static bool read_names(struct parser *parser, struct declaration item) {
    bool is_array = skip_sizes(parser);
    if (take(parser, ";"))
        return true;
    do {
        item.at = parser->at;
        if (!(item.name = take_word(parser)))
            return fail(parser);
        item.storage = token_is(next(parser), "(") && skip(parser) ? STORAGE_FUNCTION : item.storage;
        item.is_array = skip_sizes(parser) || is_array;
        item.value = parser->at;
        bool has_body = item.storage == STORAGE_FUNCTION && token_is(next(parser), "{") && skip(parser);
        if (!has_body && take(parser, "="))
            while (!token_is(next(parser), ",") && !token_is(next(parser), ";") && skip(parser))
                continue;
        item.value_end = parser->at;
        APPEND(parser->list->items, parser->list->count, item);
        if (has_body)
            return true;
    } while (take(parser, ","));
    return take(parser, ";") || fail(parser);
}

static bool read_block(struct parser *parser, struct declaration common) {
    size_t start = parser->list->count;
    common.block = common.type;
    while (!take(parser, "}")) {
        struct declaration member = common;
        read_qualifiers(parser, &member);
        if (!(member.type = take_word(parser)) || !read_names(parser, member))
            return fail(parser);
    }
    const char *instance = take_word(parser);
    skip_sizes(parser);
    for (size_t i = start; i < parser->list->count; i++)
        parser->list->items[i].instance = instance;
    return take(parser, ";") || fail(parser);
}

static bool read_statement(struct parser *parser) {
    struct declaration common = {.location = -1, .first = parser->at};
    read_qualifiers(parser, &common);
    if (take(parser, ";"))
        return true;
    if (!(common.type = take_word(parser)))
        return fail(parser);
    if (code_is(parser->code, parser->at - 1, "struct")) {
        take_word(parser);
        return skip(parser) && read_names(parser, common);
    }
    return take(parser, "{") ? read_block(parser, common) : read_names(parser, common);
}

void declarations_read(struct declarations *list, const struct code *code) {
    *list = (struct declarations){0};
    struct parser parser = {list, code, 0};
    for (size_t done = 0; parser.at < code->count && read_statement(&parser) && !list->fault.message;) {
        for (; done < list->count; done++) {
            list->items[done].last = parser.at - 1;
            if (!list->items[done].instance)
                strmap_put(&list->index, list->items[done].name, done);
        }
    }
}

const struct declaration *declarations_find(const struct declarations *list, const char *name) {
    size_t index;
    return strmap_get(&list->index, name, &index) ? &list->items[index] : NULL;
}

bool code_is_naming(const struct code *code, size_t index) {
    const struct token *before = code_at(code, index - 1);
    return code_at(code, index)->kind == TOKEN_WORD && before->kind == TOKEN_WORD &&
           !token_is(before, "return") && !token_is(before, "else") && !token_is(before, "case") &&
           !token_is(before, "do");
}

bool code_is_use(const struct code *code, size_t index) {
    return code_at(code, index)->kind == TOKEN_WORD && !code_is(code, index - 1, ".") &&
           !code_is_naming(code, index);
}

int code_count_arguments(const struct code *code, size_t index) {
    int commas = 0, depth = 0;
    for (size_t i = index + 1; code_is(code, index + 1, "(") && i < code->count && i - index < LONGEST_CALL;
         i++) {
        depth += code_nesting(code, i);
        commas += depth == 1 && code_is(code, i, ",");
        if (!depth)
            return commas + (i > index + 2);
    }
    return -1;
}

void declarations_free(struct declarations *list) {
    free(list->items);
    strmap_free(&list->index);
}
