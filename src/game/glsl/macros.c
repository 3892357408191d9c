#include "game/glsl/macros.h"

#include "base/util/message.h"

#include <string.h>

#define DEEPEST 64
#define MOST_PARAMETERS 64
#define MOST_WORK 2000000
#define TOO_MUCH MESSAGE("its macros expand too far")

struct macro {
    const struct tokens *tokens;
    size_t parameters, body, end; /* indexes of tokens; commas stand between the parameters */
    int parameter_count;          /* -1 if it has no brackets */
    bool is_source, is_defined, is_expanding;
};

bool macros_define(struct macros *macros, const struct tokens *tokens, size_t directive, bool is_source) {
    const struct token *name = tokens_at(tokens, directive + 1), *after = tokens_at(tokens, directive + 2);
    struct macro macro = {tokens, directive + 3, directive + 2, tokens_directive_end(tokens, directive),
                          -1,     is_source,     true,          false};
    if (name->kind != TOKEN_WORD)
        return glsl_fail(macros->fault, name, true, MESSAGE("a #define has no name"));
    if (token_is(after, "(") && !after->spaced) {
        size_t close = macro.parameters;
        while (close < macro.end && !token_is(&tokens->items[close], ")"))
            close++;
        if (close == macro.end || close - macro.parameters > (size_t)2 * MOST_PARAMETERS - 1)
            return glsl_fail(macros->fault, name, false, MESSAGE("a macro's parameters do not end"));
        macro.parameter_count = (int)(close - macro.parameters + 1) / 2;
        macro.body = close + 1;
    }
    strmap_put(&macros->index, name->text, macros->count);
    APPEND(macros->items, macros->count, macro);
    return true;
}

static struct macro *find(const struct macros *macros, const char *name) {
    size_t index;
    return strmap_get(&macros->index, name, &index) && macros->items[index].is_defined ? &macros->items[index]
                                                                                       : NULL;
}

void macros_undefine(struct macros *macros, const char *name) {
    struct macro *macro = find(macros, name);
    if (macro)
        macro->is_defined = false;
}

bool macros_have(const struct macros *macros, const char *name) {
    return find(macros, name);
}

static struct macro *macro_of(const struct macros *macros, const struct code_token *item) {
    return item->token->kind == TOKEN_WORD && !item->is_final ? find(macros, item->token->text) : NULL;
}

static bool spend(struct macros *macros, size_t work, const struct token *at) {
    macros->work += work;
    return macros->work <= MOST_WORK || glsl_fail(macros->fault, at, false, TOO_MUCH);
}

static bool expand(struct macros *macros, const struct code *input, struct code *out, int depth);

static const struct code *argument_for(const struct macro *macro, const struct token *token,
                                       const struct code *arguments) {
    for (int i = 0; i < macro->parameter_count; i++)
        if (token_is(&macro->tokens->items[macro->parameters + 2 * (size_t)i], token->text))
            return &arguments[i];
    return NULL;
}

/* Joins the token at `right` to the one before it. */
static bool paste(struct macros *macros, struct code *code, size_t right) {
    struct code_token *left = &code->items[right - 1];
    struct token *joined = arena_keep(macros->arena, mem_copy(left->token, sizeof *joined));
    joined->text = arena_format(macros->arena, "%s%s", joined->text, code->items[right].token->text);
    *left = (struct code_token){.token = joined, .origin = NOT_IN_SOURCE};
    memmove(left + 1, left + 2, (--code->count - right) * sizeof *left);
    return spend(macros, strlen(joined->text), joined);
}

static bool substitute(struct macros *macros, const struct macro *macro, const struct code *arguments,
                       struct code *body, int depth) {
    size_t left_start = 0; /* of what the last ## has on its left */
    for (size_t i = macro->body; i < macro->end; i++) {
        const struct token *token = &macro->tokens->items[i];
        if (token_is(token, "##"))
            continue;
        bool is_right = i > macro->body && token_is(token - 1, "##");
        struct code_token own = {.token = token, .origin = macro->is_source ? i : NOT_IN_SOURCE};
        const struct code *argument = argument_for(macro, token, arguments);
        const struct code part = argument ? *argument : (struct code){&own, 1};
        size_t start = body->count;
        left_start = is_right ? left_start : start;
        bool as_typed = !argument || is_right || token_is(token + 1, "##");
        if (!spend(macros, part.count + 1, token) || (!as_typed && !expand(macros, &part, body, depth)))
            return false;
        for (size_t k = 0; as_typed && k < part.count; k++)
            APPEND(body->items, body->count, part.items[k]);
        if (is_right && start > left_start && body->count > start && !paste(macros, body, start))
            return false;
    }
    return true;
}

/* `use` has the macro's name, and the part of the source that the whole use covers. */
static bool replace(struct macros *macros, struct macro *macro, const struct code *arguments,
                    struct code_token use, struct code *out, int depth) {
    struct code body = {0};
    size_t start = out->count;
    bool ok = (depth < DEEPEST || glsl_fail(macros->fault, use.token, false, TOO_MUCH)) &&
              substitute(macros, macro, arguments, &body, depth + 1);
    macro->is_expanding = true;
    ok = ok && expand(macros, &body, out, depth + 1);
    macro->is_expanding = false;
    for (size_t i = start; i < out->count; i++) {
        out->items[i].first = use.first;
        out->items[i].last = use.last;
    }
    free(body.items);
    return ok;
}

/* The name has been taken off `out`. Moves `*at` from the opening bracket to the closing one. */
static bool call(struct macros *macros, struct macro *macro, struct code_token name, const struct code *input,
                 size_t *at, struct code *out, int depth) {
    struct code arguments[MOST_PARAMETERS + 1] = {{input->items + *at + 1, 0}};
    int last = 0;
    for (int open = 0; ++*at < input->count && (open || !code_is(input, *at, ")"));) {
        open += code_is(input, *at, "(") - code_is(input, *at, ")");
        if (!open && code_is(input, *at, ",") && last < MOST_PARAMETERS)
            arguments[++last] = (struct code){input->items + *at + 1, 0};
        else
            arguments[last].count++;
    }
    if (*at == input->count ||
        last + 1 != macro->parameter_count + !(macro->parameter_count || arguments[0].count))
        return glsl_fail(macros->fault, name.token, false, MESSAGE("a macro is not given its arguments"));
    name.last = input->items[*at].last;
    return replace(macros, macro, arguments, name, out, depth);
}

static bool expand(struct macros *macros, const struct code *input, struct code *out, int depth) {
    size_t start = out->count;
    bool ok = true;
    for (size_t i = 0; ok && i < input->count; i++) {
        struct code_token item = input->items[i];
        /* A call is found at its bracket, as the name before that may have come out of another macro. */
        struct macro *called = out->count > start && token_is(item.token, "(")
                                   ? macro_of(macros, &out->items[out->count - 1])
                                   : NULL;
        struct macro *named = macro_of(macros, &item);
        if (called && called->parameter_count >= 0) {
            ok = call(macros, called, out->items[--out->count], input, &i, out, depth);
        } else if (named && named->parameter_count < 0 && !named->is_expanding) {
            ok = replace(macros, named, NULL, item, out, depth);
        } else {
            item.is_final = item.is_final || (named && named->is_expanding);
            APPEND(out->items, out->count, item);
        }
    }
    return ok;
}

bool macros_expand(struct macros *macros, const struct code *input, struct code *out) {
    return expand(macros, input, out, 0);
}

void macros_free(struct macros *macros) {
    free(macros->items);
    strmap_free(&macros->index);
}
