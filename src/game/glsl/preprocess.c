#include "game/glsl/preprocess.h"

#include "base/util/message.h"
#include "base/util/text.h"
#include "game/glsl/condition.h"
#include "game/glsl/macros.h"

#include <string.h>

enum branch { BRANCH_LIVE, BRANCH_WAITING, BRANCH_DONE };

struct preprocessor {
    struct preprocessed *result;
    const struct tokens *source;
    bool driver_has_all;
    struct macros macros;
    struct code pending; /* live tokens that are not expanded yet */
    enum branch *branches;
    size_t depth;
};

static bool is_live(const struct preprocessor *state) {
    return !state->depth || state->branches[state->depth - 1] == BRANCH_LIVE;
}

static bool flush(struct preprocessor *state) {
    bool ok = macros_expand(&state->macros, &state->pending, &state->result->code);
    state->pending.count = 0;
    return ok;
}

static bool is_defined(struct preprocessor *state, const char *name) {
    if (macros_have(&state->macros, name))
        return true;
    bool is_drivers = (text_starts_with(name, "GL_") && !text_equal(name, "GL_ES")) ||
                      text_starts_with(name, "RENDERPEARL_") || text_equal(name, "VULKAN");
    state->result->asks_driver = state->result->asks_driver || is_drivers;
    return is_drivers && state->driver_has_all;
}

static bool holds(struct preprocessor *state, size_t directive) {
    static const struct token truth[] = {{"0", .kind = TOKEN_NUMBER}, {"1", .kind = TOKEN_NUMBER}};
    const struct token *start = &state->source->items[directive];
    if (token_is_directive(start, "ifdef") || token_is_directive(start, "ifndef"))
        return is_defined(state, start[1].text) == token_is_directive(start, "ifdef");
    struct code typed = {0}, expanded = {0};
    for (const struct token *at = start + 1; at->kind != TOKEN_END; at++) {
        const struct token *token = at;
        bool asks = token_is(at, "defined"), bracketed = asks && token_is(at + 1, "(");
        if (asks && at[1 + bracketed].kind == TOKEN_WORD && (!bracketed || token_is(at + 3, ")"))) {
            token = &truth[is_defined(state, at[1 + bracketed].text)];
            at += bracketed ? 3 : 1;
        } else if (at->kind == TOKEN_WORD && !macros_have(&state->macros, at->text)) {
            token = is_defined(state, at->text) ? &truth[1] : at;
        }
        APPEND(typed.items, typed.count, (struct code_token){.token = token});
    }
    int64_t value = 0;
    if (macros_expand(&state->macros, &typed, &expanded) && !condition_evaluate(&expanded, &value))
        glsl_fail(&state->result->fault, start, false, MESSAGE("a condition cannot be worked out"));
    free(typed.items);
    free(expanded.items);
    return value;
}

/* Returns whether the directive is a part of a conditional. */
static bool follow_conditional(struct preprocessor *state, size_t directive) {
    const struct token *token = &state->source->items[directive];
    bool is_else = token_is_directive(token, "else");
    if (token_nesting(token) > 0) {
        enum branch branch = !is_live(state)           ? BRANCH_DONE
                             : holds(state, directive) ? BRANCH_LIVE
                                                       : BRANCH_WAITING;
        APPEND(state->branches, state->depth, branch);
    } else if (!token_nesting(token) && !is_else && !token_is_directive(token, "elif")) {
        return false;
    } else if (!state->depth) {
        glsl_fail(&state->result->fault, token, true, MESSAGE("an #else, #elif or #endif has no #if"));
    } else if (token_nesting(token)) {
        state->depth--;
    } else if (state->branches[state->depth - 1] != BRANCH_WAITING) {
        state->branches[state->depth - 1] = BRANCH_DONE;
    } else if (is_else || holds(state, directive)) {
        state->branches[state->depth - 1] = BRANCH_LIVE;
    }
    return true;
}

static void follow_directive(struct preprocessor *state, size_t directive) {
    static const char *const harmless[] = {"", "version", "extension", "pragma", "line"};
    const struct token *token = &state->source->items[directive];
    struct preprocessed *result = state->result;
    if (follow_conditional(state, directive) || !is_live(state))
        return;
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (token_is_directive(token, harmless[i]))
            return;
    flush(state);
    if (token_is_directive(token, "define"))
        macros_define(&state->macros, state->source, directive, true);
    else if (token_is_directive(token, "undef"))
        macros_undefine(&state->macros, token[1].text);
    else if (token_is_import(token) && token[1].kind == TOKEN_PATH)
        APPEND(result->imports, result->import_count, directive);
    else
        glsl_fail(&result->fault, token, token_is_directive(token, "error"),
                  message_format(&result->arena, "it stops at #%.40s", token->text));
}

static struct tokens scan_macros(struct arena *arena, const char *list) {
    struct buffer lines = {0};
    while (*(list += strspn(list, " "))) {
        size_t length = strcspn(list, " "), name = strcspn(list, " =");
        buffer_format(&lines, "#define %.*s %.*s\n", (int)name, list, (int)(length - name - (name < length)),
                      list + name + (name < length));
        list += length;
    }
    struct tokens tokens = tokens_scan(arena, buffer_bytes(&lines), NULL);
    arena_keep(arena, tokens.items);
    buffer_free(&lines);
    return tokens;
}

void preprocess(struct preprocessed *result, const struct tokens *source, const char *macros,
                bool driver_has_all) {
    *result = (struct preprocessed){0};
    struct preprocessor state = {result, source, driver_has_all,
                                 .macros = {.arena = &result->arena, .fault = &result->fault}};
    struct tokens given = scan_macros(&result->arena, macros);
    for (size_t i = 0; i < given.count; i++)
        if (token_is_directive(&given.items[i], "define"))
            macros_define(&state.macros, &given, i, false);
    for (size_t i = 0; i < source->count && !result->fault.message; i++) {
        if (source->items[i].kind == TOKEN_DIRECTIVE) {
            follow_directive(&state, i);
            i = tokens_directive_end(source, i);
        } else if (is_live(&state)) {
            APPEND(state.pending.items, state.pending.count,
                   (struct code_token){&source->items[i], i, i, i, false});
        }
    }
    if (state.depth)
        glsl_fail(&result->fault, &source->items[source->count - 1], true, MESSAGE("an #if has no #endif"));
    flush(&state);
    free(state.pending.items);
    free(state.branches);
    macros_free(&state.macros);
}

void preprocessed_free(struct preprocessed *result) {
    free(result->code.items);
    free(result->imports);
    arena_free(&result->arena);
}
