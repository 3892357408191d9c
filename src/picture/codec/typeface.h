/* Reads a TrueType or OpenType font with FreeType. Outlines come as the file has them, with no scaling and no
 * hinting, so that they depend neither on FreeType's version nor on how it was built. */
#pragma once

#include "base/util/buffer.h"

struct typeface;

/* In the font's own units, with y going up from the baseline. */
struct point {
    double x, y;
};

struct edge {
    struct point from, to;
};

/* A letter's closed contours, with curves cut into straight edges. The caller frees `edges`. */
struct letter_shape {
    struct edge *edges;
    size_t count; /* 0 for a space */
    int advance;
};

/* Of a collection, the first font. NULL if it is not such a font, or is damaged. `file` must outlive it. */
struct typeface *typeface_open(struct bytes file);

/* How many of its units make the font's size. 0 if it has no outlines that can be drawn without hinting. */
int typeface_em(const struct typeface *typeface);

/* Calls `visit` for each character that it has, in rising order. */
void typeface_visit_characters(const struct typeface *typeface,
                               void (*visit)(void *context, uint32_t character), void *context);

/* False if it has no outline for the character. */
bool typeface_letter(struct typeface *typeface, uint32_t character, struct letter_shape *shape);

/* Accepts NULL. */
void typeface_close(struct typeface *typeface);
