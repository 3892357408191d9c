/* The size of a timeline's glyph, and of the still at its top left.
 *
 * The client scales a whole glyph to its provider's height, which is a whole number of GUI units, and takes
 * the advance from the last column that has any alpha. So only some sizes show the still as high as the
 * picture and with the picture's advance. */
#pragma once

#include <stdbool.h>

#define LARGEST_GLYPH 256 /* texels a side; the client drops a larger one */

/* What the glyph is to show. */
struct picture_shape {
    int frame_width, frame_height; /* in pixels */
    int height, advance;           /* in GUI units */
    /* Gives the glyph more texels to a unit than the frames have, if they fit. At one to a unit, the data of
     * a small picture makes a quad many times as wide, whose corners lie in other fog. */
    bool is_dense;
};

struct glyph_shape {
    int width, height; /* in texels, like the rest but for the last */
    int still_width, still_height;
    int box_width, box_height; /* covers both the still and the picture, and holds no data */
    int provider_height;       /* in GUI units */
};

/* How many words of data, at one a texel, fit beside and below the box. */
int glyph_shape_room(const struct glyph_shape *shape);

/* The smallest with room for this many words, or the largest if none has. It grows in width first, as the
 * area for hovering is as high as the glyph. */
struct glyph_shape glyph_shape_for(const struct picture_shape *picture, int words, int least_width);

/* How far the client moves the pen for a glyph whose last column with any alpha is number `inked_width`. */
int glyph_advance(int inked_width, int texel_height, int provider_height);
