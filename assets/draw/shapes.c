#include "shapes.h"

#include <stdbool.h>

static float length(float x, float y) {
    return sqrtf(x * x + y * y);
}

/* How far along the segment its nearest point to `p` lies, from 0 to 1. */
static float along(struct point p, struct point from, struct point to) {
    float dx = to.x - from.x, dy = to.y - from.y;
    return clamp01(((p.x - from.x) * dx + (p.y - from.y) * dy) / (dx * dx + dy * dy));
}

struct point placed(struct point p, float x, float y, float scale, float turns) {
    float dx = (p.x - x) / scale, dy = (p.y - y) / scale;
    float cosine = cosf(TURN * turns), sine = wave(turns);
    return point(dx * cosine + dy * sine, dy * cosine - dx * sine);
}

float circle(struct point p, float x, float y, float radius) {
    return length(p.x - x, p.y - y) - radius;
}

float ellipse(struct point p, float x, float y, float half_width, float half_height) {
    float u = (p.x - x) / half_width, v = (p.y - y) / half_height;
    float reach = length(u, v), slope = length(u / half_width, v / half_height);
    return slope > 0 ? reach * (reach - 1) / slope : -fminf(half_width, half_height);
}

float taper(struct point p, struct point from, float from_radius, struct point to, float to_radius) {
    float dx = to.x - from.x, dy = to.y - from.y, span = length(dx, dy);
    float forward = ((p.x - from.x) * dx + (p.y - from.y) * dy) / span;
    float aside = fabsf((p.x - from.x) * dy - (p.y - from.y) * dx) / span;
    float slant = (from_radius - to_radius) / span;
    float part = clamp01((forward - aside * slant / sqrtf(1 - slant * slant)) / span);
    return circle(p, from.x + dx * part, from.y + dy * part, from_radius + (to_radius - from_radius) * part);
}

float arc(struct point p, float radius, float reach) {
    float angle = fminf(atan2f(fabsf(p.x), p.y), TURN * reach);
    return length(fabsf(p.x) - radius * sinf(angle), p.y - radius * cosf(angle));
}

float polygon(struct point p, const struct point *corners, size_t count) {
    float nearest = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        struct point a = corners[i], b = corners[(i + 1) % count];
        float part = along(p, a, b);
        nearest = fminf(nearest, circle(p, a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part, 0));
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y))
            inside = !inside;
    }
    return inside ? -nearest : nearest;
}

float star(struct point p, int tips, float waist) {
    /* Fold the plane into the wedge between one tip and the next notch. */
    float wedge = TURN / tips, reach = length(p.x, p.y);
    float angle = fabsf(remainderf(atan2f(p.x, -p.y), wedge));
    struct point folded = point(reach * cosf(angle), reach * sinf(angle));
    struct point notch = point(waist * cosf(wedge / 2), waist * sinf(wedge / 2));
    float part = along(folded, point(1, 0), notch);
    float distance = circle(folded, 1 + (notch.x - 1) * part, notch.y * part, 0);
    return copysignf(distance, notch.y * (folded.x - 1) + (1 - notch.x) * folded.y);
}

float melt(float a, float b, float width) {
    float overlap = fmaxf(width - fabsf(a - b), 0) / width;
    return fminf(a, b) - overlap * overlap * width / 4;
}
