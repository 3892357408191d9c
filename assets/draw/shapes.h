/* Shapes as signed distances: negative inside, positive outside. y runs down. */
#pragma once

#include <math.h>
#include <stddef.h>

#define TURN 6.2831853f

struct point {
    float x, y;
};

static inline struct point point(float x, float y) {
    return (struct point){x, y};
}

static inline float clamp01(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static inline float fraction(float value) {
    return value - floorf(value);
}

/* A sine with a period of 1. */
static inline float wave(float turns) {
    return sinf(TURN * turns);
}

/* Eases from 0 at `from` to 1 at `to`, in either direction. */
static inline float ease(float from, float to, float value) {
    float part = clamp01((value - from) / (to - from));
    return part * part * (3 - 2 * part);
}

/* `p` as a shape sees it that stands at (x, y), is `scale` times its size and is turned clockwise. */
struct point placed(struct point p, float x, float y, float scale, float turns);

float circle(struct point p, float x, float y, float radius);
float ellipse(struct point p, float x, float y, float half_width, float half_height);

/* A stroke with round ends, whose radius changes along it. */
float taper(struct point p, struct point from, float from_radius, struct point to, float to_radius);

/* The line of a circle around the origin, for `reach` turns to each side of its lowest point. */
float arc(struct point p, float radius, float reach);

float polygon(struct point p, const struct point *corners, size_t count);

/* A star around the origin with a tip at the top, at distance 1, and its notches at distance `waist`. */
float star(struct point p, int tips, float waist);

/* Both shapes, with the crease between them rounded over `width`. */
float melt(float a, float b, float width);
