/* Fire, water and weather. */
#include "base/util/memory.h"
#include "drawings.h"
#include "paint.h"

/* Three tongues on a round base, bent by a wave that travels up them. */
static float flame(struct point p, float time) {
    p.x += 0.1f * ease(0.7f, -0.7f, p.y) * wave(time + 0.7f * p.y);
    float middle = taper(p, point(0, 0.3f), 0.52f, point(0.03f, -0.84f + 0.05f * wave(2 * time)), 0.015f);
    float left =
        taper(p, point(-0.3f, 0.33f), 0.34f, point(-0.56f, -0.36f + 0.13f * wave(time + 0.3f)), 0.01f);
    float right =
        taper(p, point(0.3f, 0.33f), 0.34f, point(0.57f, -0.26f + 0.13f * wave(time + 0.8f)), 0.01f);
    return melt(melt(middle, fminf(left, right), 0.05f), ellipse(p, 0, 0.38f, 0.62f, 0.5f), 0.08f);
}

static void fire(struct color *color, struct point p, float time) {
    for (int side = -1; side <= 1; side += 2) {
        float age = fraction(time + 0.25f * side + 0.1f), size = 0.075f * wave(age / 2);
        float x = side * (0.56f - 0.1f * age), y = -0.42f - 0.46f * age;
        float ember = taper(p, point(x, y), size, point(x + 0.02f, y - 0.11f), 0);
        if (size > 0.03f) {
            fill(color, ember - 0.025f, rgb(0xd92e0b));
            fill(color, ember, rgb(0xffb01f));
        }
    }
    solid(color, flame(p, time), (p.y + 0.8f) / 1.6f,
          (struct material){0x9c1508, 0xff3d1a, 0xff7a14, 0xee2b0c});
    fill(color, flame(placed(p, 0, 0.22f, 0.69f, 0), time - 0.12f), gradient(0xff951a, 0xffd52e, p.y + 0.3f));
    struct point core = point(p.x + 0.07f * ease(0.7f, 0.1f, p.y) * wave(time + p.y - 0.3f), p.y);
    fill(color, taper(core, point(0, 0.58f), 0.22f, point(0, 0.1f + 0.06f * wave(2 * time)), 0.01f),
         gradient(0xffee70, 0xfffdea, 1.8f * (p.y - 0.15f)));
}

static void water(struct color *color, struct point p, float time) {
    float squash = 1 + 0.035f * wave(2 * time);
    p = point(p.x / squash, 0.9f + (p.y - 0.9f) * squash);
    p.x -= 0.11f * ease(0.3f, -1, p.y) * wave(time);
    float drop = taper(p, point(0, 0.26f), 0.64f, point(0, -0.82f), 0.03f);
    float depth = (p.y + 0.8f) / 1.7f;
    solid(color, drop, depth, (struct material){0x0d47a8, 0xd6f8ff, 0x6fd8ff, 0x45b4ff});
    float far = -0.08f - p.y + 0.07f * wave(0.8f * p.x + time + 0.3f) - 0.12f * p.x * wave(time + 0.2f);
    float near = 0.03f - p.y + 0.06f * wave(0.9f * p.x - time) + 0.2f * p.x * wave(time + 0.2f);
    fill(color, fmaxf(drop, far), rgb(0x45c2ff));
    fill(color, fmaxf(drop, near - 0.04f), rgb(0xeafcff));
    fill(color, fmaxf(drop, near), gradient(0x25aaff, 0x1560e8, p.y * 1.2f));
    glaze(color, arc(placed(p, 0, 0.26f, 1, -0.09f), 0.53f, 0.09f) - 0.035f, 0x8fe6ff, 0.8f);
    for (int i = 0; i < 3; i++) {
        float age = fraction(time + i / 3.0f), size = (0.06f + 0.018f * i) * sqrtf(fabsf(wave(age / 2)));
        float bubble = circle(p, 0.25f * i - 0.27f + 0.04f * wave(age), 0.7f - 0.55f * age, size);
        glaze(color, bubble, 0xdffaff, bubble > -0.028f ? 0.9f : 0.35f);
    }
    glaze(color, taper(p, point(-0.3f, -0.08f), 0.06f, point(-0.1f, -0.46f), 0.03f), WHITE, 0.95f);
    glaze(color, circle(p, -0.4f, 0.11f, 0.052f), WHITE, 0.9f);
}

static void lightning(struct color *color, struct point p, float time) {
    static const struct point bolt[] = {{-0.1f, -0.82f}, {0.42f, -0.82f}, {0.14f, -0.24f}, {0.53f, -0.24f},
                                        {-0.27f, 0.84f}, {-0.07f, 0.12f}, {-0.47f, 0.12f}};
    static const struct point spark[] = {{0.02f, -1}, {0.42f, -1},    {0.14f, -0.2f}, {0.5f, -0.2f},
                                         {-0.3f, 1},  {-0.1f, 0.15f}, {-0.45f, 0.15f}};
    float flash = 0.5f + 0.5f * wave(2 * time + 0.25f);
    for (int side = -1; side <= 1; side += 2) {
        float size = 0.23f + 0.07f * side * wave(time + 0.125f), y = side * (0.42f + 0.12f * flash);
        struct point q = placed(p, 0.7f * side, y, size, 0.05f * wave(time));
        float distance = size * polygon(q, spark, COUNT_OF(spark));
        fill(color, distance - 0.04f, rgb(0x1479e6));
        fill(color, distance - 0.005f, rgb(0xb5f4ff));
    }
    p = placed(p, 0, 0, 0.93f + 0.1f * flash, 0.008f * wave(time));
    float distance = polygon(p, bolt, COUNT_OF(bolt)) - 0.04f;
    solid(color, distance, (p.y + 0.8f) / 1.6f, (struct material){0x8a4300, 0xffe83d, 0xffbb14, 0xffa200});
    glaze(color, fmaxf(distance, 0.04f - polygon(point(p.x + 0.09f, p.y + 0.05f), bolt, COUNT_OF(bolt))),
          0xf07c00, 0.6f);
    glaze(color, distance + 0.12f, 0xfffde0, 0.2f + 0.7f * flash);
}

static void cloud(struct color *color, struct point p) {
    float puffs = fminf(circle(p, -0.02f, -0.1f, 0.22f), circle(point(fabsf(p.x), p.y), 0.21f, 0.06f, 0.16f));
    solid(color, melt(puffs, ellipse(p, 0, 0.1f, 0.25f, 0.14f), 0.03f), (p.y + 0.1f) * 2.5f,
          (struct material){0x5566b8, WHITE, 0xf1f6ff, 0xc3d4ff});
    p.x = fabsf(p.x);
    fill(color, ellipse(p, 0.1f, 0, 0.028f, 0.04f), rgb(0x39407f));
    fill(color, arc(point(p.x, p.y - 0.03f), 0.055f, 0.17f) - 0.015f, rgb(0x39407f));
    glaze(color, ellipse(p, 0.19f, 0.08f, 0.05f, 0.032f), 0xff8fb0, 0.8f);
}

static void rainbow(struct color *color, struct point p, float time) {
    static const uint32_t bands[] = {0xff3b4e, 0xff9022, 0xffe033, 0x46d65c, 0x2fa8ff, 0x9a5cff};
    struct point q = point(p.x, fminf(p.y - 0.2f, 0) / (1.02f + 0.04f * wave(time)));
    float inward = -circle(q, 0, 0, 0.85f), bow = fmaxf(fabsf(inward - 0.315f) - 0.315f, p.y - 0.5f);
    fill(color, bow - 0.05f, rgb(0x5a2a8c));
    if (bow < 0) {
        float shine = fabsf(atan2f(q.x, -q.y) + inward - (5 * time - 2));
        *color = gradient(bands[(int)fminf(inward / 0.105f, 5)], WHITE, 0.6f * ease(0.45f, 0.05f, shine));
    }
    for (int side = -1; side <= 1; side += 2)
        cloud(color, placed(p, 0.51f * side, 0.52f + 0.04f * side * wave(time + 0.125f), 1.1f, 0));
    sparkle(color, p, -0.76f, -0.64f, 0.11f + 0.08f * wave(time + 0.25f));
    sparkle(color, p, 0.74f, -0.7f, 0.12f + 0.09f * wave(time + 0.75f));
}

void draw_fire(const struct image *canvas, float time) {
    paint(canvas, fire, time);
}

void draw_water(const struct image *canvas, float time) {
    paint(canvas, water, time);
}

void draw_lightning(const struct image *canvas, float time) {
    paint(canvas, lightning, time);
}

void draw_rainbow(const struct image *canvas, float time) {
    paint(canvas, rainbow, time);
}
