/* What shows in place of an animation where the shader does not run. */
#pragma once

#include "picture/sheet/reel.h"
#include "picture/sheet/selection.h"

/* The frame of the reel that best stands for the selection: of the fuller ones, the most like their average.
 * With `prefers_first` it is the source's first frame, if that is selected. */
int still_choose(const struct reel *reel, const struct selection *selection, bool prefers_first);

/* A new image. It is filtered only where it shrinks by more than rounding does. */
struct image still_resize(const struct image *frame, int width, int height);

/* The same with no filter. */
struct image still_resize_sharply(const struct image *frame, int width, int height);

/* Appends the PNG of a plain glyph whose advance is the picture's whole width. May change one unseen texel.
 */
void still_encode(const struct image *picture, struct buffer *png);

/* The same for a frame that a square glyph shows, whatever its own shape. */
void still_encode_square(const struct image *frame, struct buffer *png);
