/* The font pages of a Bedrock pack. font/glyph_E8.png holds U+E800 to U+E8FF in 16 x 16 square cells. A texel
 * is one GUI unit, a cell is centred on the text, and its empty columns are trimmed on both sides. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/image.h"

/* The pages before hold the game's own icons and letters, and Bedrock draws nothing above U+FFFF. */
#define BEDROCK_FIRST_CHARACTER 0xE200
#define BEDROCK_LAST_CHARACTER 0xF8FF

/* In GUI units, as in a Java font. */
struct bedrock_box {
    int width, height, ascent;
};

struct bedrock_glyph {
    bool used;
    struct image picture; /* no pixels for a character that draws nothing */
    int ascent;
};

/* Starts zeroed. */
struct bedrock_font {
    struct bedrock_glyph glyphs[BEDROCK_LAST_CHARACTER - BEDROCK_FIRST_CHARACTER + 1];
};

/* The box itself if a cell can hold it, or else the box scaled down until one can. */
struct bedrock_box bedrock_box_fit(struct bedrock_box box);

/* NULL for a character that Bedrock cannot draw from a pack. */
struct bedrock_glyph *bedrock_font_glyph(struct bedrock_font *font, uint32_t character);

/* Adds each page that has a used glyph. Every picture must have a box that fits. */
void bedrock_font_write(struct fileset *files, const struct bedrock_font *font);
