/* Writes new fields as YAML. Nothing here ends with a line break. */
#pragma once

#include "base/util/strmap.h"
#include "base/yaml/document.h"

struct renderer {
    struct buffer out;
    const char *line_end;
    bool as_json;          /* every text takes quotes */
    struct strmap anchors; /* written so far, each to the address of its node */
    struct arena arena;
};

/* Whether it is an unchanged alias, and its anchor has been written. */
bool render_can_alias(const struct renderer *renderer, const struct field *field);

/* Whether block style gives it lines of its own, as it does for a map or a list of maps. */
bool render_takes_lines(const struct field *field);

/* On one line. `quote` is the mark that a text should have, or 0 for one only where it is needed. */
void render_inline(struct renderer *renderer, const struct field *field, char quote);

/* Starts a line with this many spaces. */
void render_new_line(struct renderer *renderer, int column);

/* One item of a list, or the key at `index` with its value: within brackets, or in block style at `column`.
 */
void render_bracketed_item(struct renderer *renderer, const struct field *holder, size_t index);
void render_block_item(struct renderer *renderer, const struct field *holder, size_t index, int column);

/* How many of `items` make one item: 2 in a map, else 1. */
static inline size_t field_stride(const struct field *holder) {
    return holder->kind == NODE_MAP ? 2 : 1;
}
