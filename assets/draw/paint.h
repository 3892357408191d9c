/* Smooth pictures. A painter colours one point, back to front, and `paint` samples it over a canvas. */
#pragma once

#include "base/util/image.h"
#include "shapes.h"

/* Premultiplied, from 0 to 1. */
struct color {
    float r, g, b, a;
};

/* The look that the set shares: a dark outline around a gradient that deepens at the edge. All 0xRRGGBB. */
struct material {
    uint32_t outline, top, bottom, edge;
};

#define WHITE 0xffffff
#define GOLD ((struct material){0x8a4300, 0xfff27a, 0xffb514, 0xf58a00})

/* `p` is from the canvas's centre, with y from -1 to 1. `time` is the part of the loop gone by. */
typedef void painter(struct color *color, struct point p, float time);

/* Paints over what the canvas holds. */
void paint(const struct image *canvas, painter *subject, float time);

struct color rgb(uint32_t hex);
struct color mix(struct color from, struct color to, float part);
struct color gradient(uint32_t from, uint32_t to, float part);

/* Covers the inside of a shape. */
void fill(struct color *color, float distance, struct color ink);

/* Tints the inside of a shape, but only where there is paint already. */
void glaze(struct color *color, float distance, uint32_t ink, float strength);

/* An outlined shape. `depth` runs from 0 at its top to 1 at its bottom. */
void solid(struct color *color, float distance, float depth, struct material material);

/* A golden four-pointed glint, or nothing if `size` is too small to read. */
void sparkle(struct color *color, struct point p, float x, float y, float size);
