/* The textures that glyphs are drawn from. It is harsher than the game's: a glyph lands anywhere, often
 * against an edge or one texel from another glyph, and every unused texel is noise. */
#pragma once

#include "client/model/font.h"
#include "client/model/gpu.h"
#include "support/random.h"

/* The side of a page in the game. Mods enlarge it. */
#define STOCK_ATLAS_SIDE 256

struct placement {
    const struct texture *texture;
    float u0, v0, u1, v1;
};

/* Random texels, but none of alpha 1 to 3. Under a marker colour, no shader can tell such a texel 255 from a
 * glyph's corner from the metadata of a classic sheet, which has no other mark. */
void noise_fill(struct random *random, const struct image *image);

struct atlas;

struct atlas *atlas_new(const struct gpu *gpu, int side, uint64_t seed);

/* NULL is allowed. */
void atlas_free(struct atlas *atlas);

/* Uploads the picture on first use. It is known by its address, so it must outlive the atlas unchanged. */
struct placement atlas_place(struct atlas *atlas, const struct glyph *glyph);
