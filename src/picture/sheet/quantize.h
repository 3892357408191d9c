/* Reduces art to few colours. One palette serves every frame and nothing is dithered, so a colour that does
 * not change in the source cannot flicker. */
#pragma once

#include "base/util/image.h"

static inline union pixel pixel_premultiply(union pixel color) {
    return (union pixel){{(uint8_t)((color.r * color.a + 127) / 255),
                          (uint8_t)((color.g * color.a + 127) / 255),
                          (uint8_t)((color.b * color.a + 127) / 255), color.a}};
}

/* The squared error between two premultiplied colours. */
static inline int pixel_distance(union pixel a, union pixel b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b) +
           (a.a - b.a) * (a.a - b.a);
}

/* Leaves at most `colors` (up to 256) visible colours across all the images, and fewer where more would not
 * be seen. Transparent pixels stay so, opaque ones stay opaque, and art that has few enough colours is not
 * touched. */
void quantize(const struct image *images, int count, int colors);

struct indexing {
    int most_colors;   /* up to 256, transparency among them */
    bool exact;        /* give up if the images have more */
    int error_a_pixel; /* squared; colours beyond those that bring the average below it are not needed */
    uint8_t **indexes; /* room for each image's, row by row */
    union pixel *palette;
    int colors;    /* set to how many of the palette are used */
    int64_t error; /* set to the squared error of all pixels, premultiplied */
};

/* The same for images of one size, but leaves them as they are. False if it gives up. */
bool quantize_to_indexes(const struct image *images, int count, struct indexing *indexing);
