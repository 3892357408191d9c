/* Changes to a shader's tokens, gathered from all its variants and then printed. */
#pragma once

#include "base/util/strmap.h"
#include "game/glsl/tokens.h"

struct token_edit {
    const char *prefix; /* that the word gets; "" if it must stay as it is, and NULL if nothing is known */
    bool is_dropped;
    const char *before, *after; /* whole lines; NULL for none */
};

/* Starts zeroed but for `tokens`. */
struct edits {
    const struct tokens *tokens;
    struct token_edit *items; /* one for each token, once any is edited */
    bool changes_text;
    struct strmap added;
    struct arena arena;
};

/* False if the token has been given another prefix. */
bool edits_prefix(struct edits *edits, size_t index, const char *prefix);

/* Leaves out these tokens, with or without the directives among them. */
void edits_drop(struct edits *edits, size_t first, size_t last, bool directives_too);

bool edits_drops(const struct edits *edits, size_t index);

/* Each adds a copy of the lines, unless they are there already. */
void edits_add_before(struct edits *edits, size_t index, const char *lines);
void edits_add_after(struct edits *edits, size_t index, const char *lines);

/* Appends the tokens from `first` up to `end`, with only their prefixes. */
void edits_print_words(const struct edits *edits, size_t first, size_t end, struct buffer *out);

/* Appends all tokens, with every edit. */
void edits_print(const struct edits *edits, struct buffer *out);

void edits_free(struct edits *edits);
