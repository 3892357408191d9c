/* YAML text as a tree in which every node knows its place. Enforces the limits on depth and nodes. */
#pragma once

#include "base/util/arena.h"
#include "base/util/diag.h"

enum node_kind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP };

/* A range of bytes in the text. A node's span includes its anchor, but no comment or space after it. */
struct span {
    size_t start, end;
    bool is_alias;
};

/* An alias is the very node that it names, so the tree may share parts. It has no cycles. */
struct node {
    enum node_kind kind;
    struct place place;
    const char *text;    /* of a scalar; "" otherwise */
    struct node **items; /* a map holds key, value, key, value */
    size_t count;
    struct span span;
    struct span *spans;       /* where each item stands here, which for an alias is not its own span */
    const char *anchor;       /* NULL for none */
    bool quoted;              /* a scalar in quotes, or a block of text */
    bool bracketed;           /* a list or map written as [...] or {...} */
    bool aliased;             /* some alias names it */
    int end_line, end_column; /* just past its last character */
    int depth;                /* levels of lists and maps, itself included */
    size_t weight;            /* nodes, with aliases counted in full */
};

/* `text` is valid UTF-8 and outlives the tree, like `file`. NULL after an error; an empty text gives a
 * null node. */
const struct node *tree_parse(const char *text, const char *file, struct arena *arena, struct diag *diag);

/* The start of the line after this one as YAML counts lines, or the end of the text. */
const char *tree_next_line(const char *line);

/* Whether YAML takes this word, without quotes, for no value. */
bool tree_spells_null(const char *word);
