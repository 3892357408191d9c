/* A tag's text as a mask, before it has colours. */
#pragma once

#include "base/util/buffer.h"

#define MOST_LETTERS 64
#define WIDEST_TAG 256 /* texels; the client takes no wider glyph */

struct lettering_request {
    uint32_t letters[MOST_LETTERS]; /* with accents joined to them, where Unicode can */
    int count;                      /* at least 1 */
    bool has_plate;
    int height; /* in units, at which it will show; 0 for its own */
};

/* The caller frees `cover`, whatever the result. */
struct lettering {
    uint8_t *cover;           /* how much of each texel the letters fill, row by row */
    int width, height;        /* with the margins that a plate or a shadow needs */
    int unit;                 /* texels to a unit of the game's text */
    int shadow;               /* how many texels to the right and down a shadow falls */
    int starts[MOST_LETTERS]; /* the first column of each letter */
    uint32_t lacking;         /* the first letter that could not be drawn */
};

enum lettering_result { LETTERING_DONE, LETTERING_LACKS_LETTER, LETTERING_TOO_WIDE, LETTERING_NO_TYPEFACE };

/* In packgen's own letters, at one texel to a unit. It is 7 high, or 8 if it has an accent or a tail. */
enum lettering_result lettering_from_pixels(struct lettering *lettering,
                                            const struct lettering_request *request);

/* From a TrueType or OpenType file, at 4 texels to a unit if that fits. It is 7 or 8 units high. */
enum lettering_result lettering_from_typeface(struct lettering *lettering,
                                              const struct lettering_request *request, struct bytes file);
