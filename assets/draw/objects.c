/* A rocket, a portal and a coin. */
#include "base/util/memory.h"
#include "drawings.h"
#include "paint.h"

#define HULL_OUTLINE 0x2b3566

static void exhaust(struct color *color, struct point p, float time) {
    static const uint32_t layers[] = {0xe8380f, 0xff9a1a, 0xffe45c, 0xfffdea};
    p.x += 0.035f * ease(0.4f, 0.9f, p.y) * wave(2 * time - 2 * p.y);
    for (int i = 0; i < (int)COUNT_OF(layers); i++) {
        float tip = 0.91f - 0.075f * i + 0.05f * wave(3 * time + 0.1f * i);
        fill(color, taper(p, point(0, 0.5f), 0.18f - 0.04f * i, point(0, tip), 0.012f), rgb(layers[i]));
    }
}

static void rocket(struct color *color, struct point p, float time) {
    static const struct point fin[] = {{0.15f, -0.1f}, {0.38f, 0.14f}, {0.4f, 0.45f}, {0.15f, 0.24f}};
    for (int side = -1; side <= 1; side += 2) {
        float age = fraction(time + 0.25f * side);
        sparkle(color, p, 0.39f * side, -0.95f + 0.55f * age, 0.075f * wave(age / 2));
    }
    p = placed(p, 0, 0.02f * wave(time), 1, 0.005f * wave(time + 0.25f));
    struct point half = point(fabsf(p.x), p.y);
    exhaust(color, p, time);
    float fins = polygon(half, fin, COUNT_OF(fin)) - 0.02f;
    float nozzle = fmaxf(half.x - 0.02f - 0.33f * p.y, fabsf(p.y - 0.33f) - 0.07f);
    fill(color, fminf(fins, nozzle) - 0.035f, rgb(HULL_OUTLINE));
    fill(color, fins, gradient(0xff5a5f, 0xd41c3c, 2 * p.y));
    fill(color, nozzle, gradient(0xa9b6d9, 0x56628f, 0.5f + 4 * p.x));
    float hull = fmaxf(circle(half, -0.74f, -0.2f, 1.01f), p.y - 0.3f);
    float shade = ease(-0.08f, 0.26f, p.x), curved = p.y + 0.6f * p.x * p.x;
    fill(color, fmaxf(hull - 0.035f, -0.95f - p.y), rgb(HULL_OUTLINE));
    fill(color, hull, gradient(WHITE, 0xaebfe8, shade));
    fill(color, fmaxf(hull, fminf(curved + 0.52f, fabsf(curved - 0.2f) - 0.035f)),
         gradient(0xff5a5f, 0xc9163a, shade));
    glaze(color, taper(p, point(-0.1f, -0.6f), 0.022f, point(-0.04f, -0.73f), 0.012f), WHITE, 0.8f);
    float window = circle(p, 0, -0.22f, 0.115f);
    fill(color, window - 0.05f, rgb(HULL_OUTLINE));
    fill(color, window - 0.025f, rgb(0xffc933));
    fill(color, window, gradient(0x7ce8ff, 0x1673e8, 4.5f * (p.y + 0.33f)));
    glaze(color, circle(p, -0.04f, -0.26f, 0.035f), WHITE, 0.9f);
}

static struct color vortex(float reach, float angle, float time) {
    float arms = 0.5f + 0.5f * wave(3 * angle + 3.9f * sqrtf(reach) + 2 * time);
    float wisps = 0.5f + 0.5f * wave(5 * angle + 6 * sqrtf(reach) + 3 * time);
    float light =
        0.55f * arms + 0.14f * wisps + 0.95f * ease(0.55f, 0, reach) + 0.3f * ease(0.55f, 0.75f, reach);
    struct color color = gradient(0x1d0859, 0x7a25f0, light / 0.4f);
    color = mix(color, rgb(0xf266ff), (light - 0.4f) / 0.4f);
    color = mix(color, rgb(0xbdf6ff), (light - 0.8f) / 0.35f);
    return mix(color, rgb(WHITE), ease(0.2f, 0.04f, reach));
}

static void portal(struct color *color, struct point p, float time) {
    float reach = circle(p, 0, 0, 0), angle = atan2f(p.y, p.x) / TURN;
    fill(color, reach - 0.76f, vortex(reach, angle, time));
    for (int i = 0; i < 7; i++) {
        float age = fraction(time + i * 3 / 7.0f);
        struct point q = placed(p, 0, 0, 1, i / 7.0f + 0.35f * age * age);
        glaze(color, circle(q, 0.8f - 0.75f * age, 0, 0.03f * (1 - age * age)), WHITE, 0.9f);
    }
    /* Ten stones, drawn as one by turning the nearest to the right-hand side. */
    float stone_angle = roundf(angle * 10 - 0.5f) / 10 + 0.05f;
    struct point q = placed(p, 0, 0, 1, stone_angle);
    float ring = fabsf(reach - 0.84f) - 0.105f;
    float stone = -melt(-ring, 0.325f * q.x - fabsf(q.y) - 0.016f, 0.05f);
    fill(color, ring - 0.04f, rgb(0x1b1238));
    fill(color, stone, gradient(0x8479bd, 0x453a7a, 0.5f + 0.5f * p.y + 0.2f * p.x));
    glaze(color, fmaxf(stone, 0.91f - reach), WHITE, 0.16f);
    glaze(color, fmaxf(stone, reach - 0.77f), 0xe07bff, 0.6f);
    float gem = fabsf(q.x - 0.84f) + 0.7f * fabsf(q.y) - 0.062f;
    float glow = ease(-0.2f, 1, wave(2 * stone_angle - time));
    glaze(color, stone, 0x4fe3ff, 0.7f * glow * ease(0.09f, 0, gem));
    fill(color, gem, gradient(0x22b4e6, 0xeaffff, glow));
}

static void coin(struct color *color, struct point p, float time) {
    /* Both faces are alike, so half a turn loops. */
    float facing = wave(time / 2 + 0.25f), width = fmaxf(fabsf(facing), 0.08f);
    float rim = copysignf(0.11f * wave(time / 2), facing);
    struct point swept = point(fmaxf(fabsf(p.x) - fabsf(rim), 0), p.y);
    solid(color, ellipse(swept, 0, 0, 0.86f * width, 0.86f), p.y,
          (struct material){0x8a4300, 0xf5a614, 0xd97c00, 0xc96d00});
    struct point face = point((p.x - rim) / width, p.y);
    fill(color, circle(face, 0, 0, 0.86f), gradient(0xfff27a, 0xffb514, 0.5f + 0.6f * p.y));
    fill(color, circle(face, 0, 0, 0.68f), gradient(0xf0960a, 0xffb81f, 0.5f + 0.6f * p.y));
    fill(color, star(placed(face, 0, 0.03f, 0.48f, 0), 5, 0.5f) - 0.1f, rgb(0xfff7b0));
}

void draw_rocket(const struct image *canvas, float time) {
    paint(canvas, rocket, time);
}

void draw_portal(const struct image *canvas, float time) {
    paint(canvas, portal, time);
}

void draw_coin(const struct image *canvas, float time) {
    paint(canvas, coin, time);
}
