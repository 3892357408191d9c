/* Font files: their bitmap and space providers, and the metrics that the client derives. */
#pragma once

#include "client/model/pack.h"

/* Lengths are in GUI units. */
struct glyph {
    struct image picture; /* a view; without pixels for a space */
    float width, advance;
    int height, ascent;
    bool is_map; /* has a texture of its own, and UVs from 0 to 1 */
};

struct font_entry {
    const char *file; /* the font's path in the pack */
    uint32_t character;
    struct glyph glyph;
    struct font_entry *next;
};

struct glyph glyph_of_picture(const struct image *picture, int height, int ascent);

/* Every character of every font, owned by the arena of `assets`. False, with the cause in `diag`, if the
 * client would drop a font or show the missing-glyph box. */
bool fonts_load(const struct pack *assets, struct font_entry **entries, struct diag *diag);

/* NULL if the font lacks the character. */
const struct glyph *fonts_find(const struct font_entry *entries, const char *file, uint32_t character);
