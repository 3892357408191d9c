/* Reduces art to few colours. One palette serves every frame and nothing is dithered, so a colour that does
 * not change in the source cannot flicker. */
#pragma once

#include "base/util/image.h"

/* Leaves at most `colors` (up to 256) visible colours across all the images, and fewer where more would not
 * be seen. Transparent pixels stay so, opaque ones stay opaque, and art that has few enough colours is not
 * touched. */
void quantize(const struct image *images, int count, int colors);
