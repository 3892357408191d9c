/* The tokens that a compiler parses: those of the live branches, with macros expanded. */
#pragma once

#include "game/glsl/tokens.h"

#define NOT_IN_SOURCE ((size_t)-1)

struct code_token {
    const struct token *token;
    size_t origin;      /* its index in the source, perhaps within a #define; else NOT_IN_SOURCE */
    size_t first, last; /* the part of the source that it stands for: itself, or a whole use of a macro */
    bool is_final;      /* a macro's name that must not be expanded again */
};

/* Starts zeroed. The caller frees `items`. */
struct code {
    struct code_token *items;
    size_t count;
};

/* Past the end, a TOKEN_END. */
static inline const struct token *code_at(const struct code *code, size_t index) {
    return index < code->count ? code->items[index].token : tokens_at(&(struct tokens){0}, 0);
}

static inline bool code_is(const struct code *code, size_t index, const char *text) {
    return token_is(code_at(code, index), text);
}

/* 1 for an opening bracket of any kind, -1 for a closing one, else 0. */
static inline int code_nesting(const struct code *code, size_t index) {
    const struct token *token = code_at(code, index);
    char mark = token->kind == TOKEN_MARK ? token->text[0] : ' ';
    return (mark == '(' || mark == '[' || mark == '{') - (mark == ')' || mark == ']' || mark == '}');
}
