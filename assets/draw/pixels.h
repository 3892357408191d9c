/* Pixel art: drawn small, from rows of letters, then enlarged. What falls outside the image is cut off. */
#pragma once

#include "base/util/image.h"

/* Rows of ink letters, which pixels.c lists. Any other character leaves its pixel alone. */
#define SPRITE(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Which of `steps` equal parts of the loop `time` lies in. */
int step_at(float time, int steps);

void plot(const struct image *image, int x, int y, char ink);
void stamp(const struct image *image, int x, int y, const char *const *sprite);

/* Puts a dark line around all that is drawn so far. */
void outline(const struct image *image);

/* Lays the drawn pixels over a canvas that is a whole number of times as large. */
void enlarge(const struct image *canvas, const struct image *small);
