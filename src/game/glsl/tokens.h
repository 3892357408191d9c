/* GLSL as a list of tokens, without its comments, and back to text. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"

enum token_kind {
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_MARK,
    TOKEN_DIRECTIVE, /* the # that starts a line, with its word as the text; a TOKEN_END always closes it */
    TOKEN_PATH,      /* what an import names, with its brackets or quotes */
    TOKEN_END,
};

struct token {
    const char *text, *file;
    int line;
    enum token_kind kind;
    bool spaced, starts_line;
};

/* Starts zeroed. The caller frees `items`. */
struct tokens {
    struct token *items;
    size_t count;
};

/* Why a shader could not be read to its end. All zero if it could. */
struct glsl_fault {
    const char *message, *file;
    int line;
    bool is_certain; /* no compiler would take it; otherwise it may be packgen that cannot follow */
};

/* Any bytes give tokens. Their texts belong to the arena, and `file` is borrowed. */
struct tokens tokens_scan(struct arena *arena, struct bytes source, const char *file);

/* Past the end, a TOKEN_END. */
const struct token *tokens_at(const struct tokens *tokens, size_t index);

/* The index of the TOKEN_END of the directive that holds this token. */
size_t tokens_directive_end(const struct tokens *tokens, size_t index);

bool token_is(const struct token *token, const char *text);
bool token_is_directive(const struct token *token, const char *name);

/* #moj_import or #include. */
bool token_is_import(const struct token *token);

/* 1 for a directive that opens a conditional, -1 for #endif, and 0 for any other token. */
int token_nesting(const struct token *token);

/* The index of the TOKEN_END of the #endif that closes the conditional opened at `index`. Without one, that
 * of the last token. */
size_t tokens_conditional_end(const struct tokens *tokens, size_t index);

/* Appends the token, spelled as `text`, with the line break or space that it had before it. */
void token_print(struct buffer *out, const struct token *token, const char *text);

/* Ends the last line of `out`, unless it is ended. */
void tokens_end_line(struct buffer *out);

/* Sets the fault, unless it is set already. Returns false. */
bool glsl_fail(struct glsl_fault *fault, const struct token *at, bool is_certain, const char *message);

/* The fault's file and, if it has one, its line: "a.vsh:12". The arena owns it. */
const char *glsl_fault_place(struct arena *arena, const struct glsl_fault *fault);
