/* Sums on colours, for tags and effects. They use only what every platform rounds alike. */
#pragma once

#include "base/util/image.h"

/* An opaque pixel from the 0xRRGGBB in the low bits. */
static inline union pixel colour_of(uint32_t rgb) {
    return (union pixel){{(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255}};
}

/* A `share` of the way from one colour to the other, from 0 to 1, with the alpha of the first. */
static inline union pixel colour_mix(union pixel from, union pixel to, double share) {
    return (union pixel){{(uint8_t)(from.r + (to.r - from.r) * share + 0.5),
                          (uint8_t)(from.g + (to.g - from.g) * share + 0.5),
                          (uint8_t)(from.b + (to.b - from.b) * share + 0.5), from.a}};
}

/* How light it looks, from 0 to 255. */
static inline int colour_tone(union pixel colour) {
    return (77 * colour.r + 150 * colour.g + 29 * colour.b) >> 8;
}

/* The light that a channel gives, from 0 to 1. The polynomial is within 0.003 of sRGB's curve. */
static inline double colour_light(uint8_t channel) {
    double level = channel / 255.0;
    return level * (0.0125 + level * (0.6822 + level * 0.3053));
}

/* The ratio that the web's rules for readable text use: 1 for equal colours, and 21 for black and white. */
static inline double colour_contrast(union pixel a, union pixel b) {
    double first =
        0.05 + 0.2126 * colour_light(a.r) + 0.7152 * colour_light(a.g) + 0.0722 * colour_light(a.b);
    double second =
        0.05 + 0.2126 * colour_light(b.r) + 0.7152 * colour_light(b.g) + 0.0722 * colour_light(b.b);
    return first > second ? first / second : second / first;
}
