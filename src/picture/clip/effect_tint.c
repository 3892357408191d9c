#include "picture/clip/effect_tint.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"
#include "picture/clip/colour.h"
#include "picture/clip/effect_motion.h"
#include "picture/clip/options.h"

#include <math.h>

#define WHITE 0xFFFFFF
#define GOLD 0xFFC030
#define NEARLY_WHITE 200 /* in each channel */

#define SHINE_PART 0.35 /* of its cycle; it rests for the remainder */
#define RAINBOW_LAPS 3  /* in its cycle */
#define RAINBOW_HUES 64 /* few enough to leave colours for the shades of each */
#define RAINBOW_WIPE 0.1

struct tint tint_for(const struct image *still, struct rect ink, bool is_flat) {
    int64_t weights[256] = {0}, total = 0, white = 0;
    for (int y = 0; y < still->height; y++) {
        for (const union pixel *at = image_row(still, y), *end = at + still->width; at < end; at++) {
            weights[colour_tone(*at)] += at->a;
            total += at->a;
            white += min_int(min_int(at->r, at->g), at->b) >= NEARLY_WHITE ? at->a : 0;
        }
    }
    int median = 255;
    for (int64_t lighter = weights[median]; median > 0 && 2 * lighter < total;)
        lighter += weights[--median];
    /* White light would not show on a white picture. */
    return (struct tint){ink, is_flat, median, colour_of(2 * white >= total ? GOLD : WHITE)};
}

/* A place on the slant that the light and the colours follow, in texels from the ink's top left. */
static double slant_at(const struct tint *tint, int x, int y) {
    return x - tint->ink.x + (y - tint->ink.y) * 0.5;
}

static double slant_length(const struct tint *tint) {
    return tint->ink.width + tint->ink.height * 0.5;
}

/* From 1 within `solid` of a line, to 0 at `reach`. */
static double stripe(double distance, double solid, double reach) {
    return fmin(fmax((reach - fabs(distance)) / (reach - solid), 0), 1);
}

/* A broad stripe of light with a thin one behind it. */
static double shine_at(const struct tint *tint, double phase, double slant) {
    double size = tint->ink.height * (tint->is_flat ? 0.45 : 0.17);
    double middle = -size + (slant_length(tint) + 3.4 * size) * phase / SHINE_PART;
    return stripe(slant - middle, 0.55 * size, size) +
           0.75 * stripe(slant - middle + 1.8 * size, 0.12 * size, 0.4 * size);
}

/* The hues are about equally light, so that white letters can be read on all of them. */
static union pixel hue_at(double turns) {
    static const uint32_t hues[] = {0xF03C3C, 0xF57F17, 0xDDAA00, 0x35B54A,
                                    0x10A8CC, 0x3F6FF5, 0x9A4DF0, 0xE8409E};
    double at = floor((turns - floor(turns)) * RAINBOW_HUES) * (int)COUNT_OF(hues) / RAINBOW_HUES;
    size_t before = (size_t)at;
    return colour_mix(colour_of(hues[before % COUNT_OF(hues)]),
                      colour_of(hues[(before + 1) % COUNT_OF(hues)]), at - (double)before);
}

/* The main colour takes the hue, and what was lighter or darker than it stays so. The rainbow flows in from
 * the left and later out to the right, so that the loop holds the picture in its own colours. */
static union pixel rainbow_at(const struct tint *tint, double phase, double slant, union pixel own) {
    double along = slant / slant_length(tint);
    double arrived = (phase / RAINBOW_WIPE * 1.3 - along) / 0.3;
    double left = ((phase - 1 + 1.5 * RAINBOW_WIPE) / RAINBOW_WIPE * 1.3 - along) / 0.3;
    double share = fmin(fmax(fmin(arrived, 1 - left), 0), 1);
    union pixel hue = hue_at(RAINBOW_LAPS * phase - along * (tint->is_flat ? 0.8 : 0.6));
    int tone = colour_tone(own), body = tint->body_tone;
    if (tone > body)
        hue = colour_mix(hue, colour_of(WHITE), (double)(tone - body) / (255 - body));
    else if (tone < body)
        hue = colour_mix(hue, colour_of(0), (double)(body - tone) / body);
    return colour_mix(own, hue, share);
}

/* More of its own colour, and a little of the gleam. */
static union pixel lit(union pixel own, union pixel gleam) {
    int strongest = max_int(max_int(own.r, own.g), max_int(own.b, 1)),
        wanted = min_int(strongest * 3 / 2, 255);
    union pixel stronger = {{(uint8_t)(own.r * wanted / strongest), (uint8_t)(own.g * wanted / strongest),
                             (uint8_t)(own.b * wanted / strongest), own.a}};
    return colour_mix(stronger, gleam, 0.42 - (wanted - strongest) / 400.0);
}

/* Mixing with white alone would look grey, and not like light. */
static union pixel shone(union pixel own, union pixel gleam, double light) {
    return colour_mix(colour_mix(own, lit(own, gleam), light), gleam, 0.38 * light * light);
}

void tint_paint(const struct tint *tint, unsigned effects, int frame, const struct image *from,
                const struct image *to) {
    double shine = effect_phase(EFFECT_SHINE, tint->is_flat, frame),
           rainbow = effect_phase(EFFECT_RAINBOW, tint->is_flat, frame),
           swell = effect_sine(effect_phase(EFFECT_PULSE, tint->is_flat, frame) / 2);
    double glow = effects & 1u << EFFECT_PULSE && tint->is_flat ? swell * swell : 0;
    image_paste(to, 0, 0, from);
    for (int y = tint->ink.y; y < tint->ink.y + tint->ink.height; y++) {
        for (int x = tint->ink.x; x < tint->ink.x + tint->ink.width; x++) {
            union pixel *at = &image_row(to, y)[x];
            if (!at->a)
                continue;
            if (effects & 1u << EFFECT_RAINBOW)
                *at = rainbow_at(tint, rainbow, slant_at(tint, x, y), *at);
            /* Dark letters on a light plate take little light, and so can still be read. */
            double taken = fmin(0.25 + (colour_tone(*at) + 1) / (tint->body_tone + 1.0), 1);
            if (glow > 0)
                *at = colour_mix(*at, lit(*at, tint->gleam), taken * glow);
            if (effects & 1u << EFFECT_SHINE)
                *at = shone(*at, tint->gleam, taken * shine_at(tint, shine, slant_at(tint, x, y)));
        }
    }
}
