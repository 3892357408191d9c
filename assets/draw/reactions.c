/* What players say to each other: a heart, a wink and "GG". */
#include "base/util/memory.h"
#include "drawings.h"
#include "paint.h"

/* 1 at `moment` of the loop, and 0 from `width` before and after it. */
static float pulse(float time, float moment, float width) {
    return ease(width, 0, fabsf(remainderf(time - moment, 1)));
}

static void heart(struct color *color, struct point p, float time) {
    float beat = pulse(time, 0, 0.17f) + 0.65f * pulse(time, 0.27f, 0.2f);
    struct point q = placed(p, 0, 0.03f, 0.88f + 0.16f * beat, 0);
    struct point half = point(fabsf(q.x), q.y);
    /* Each side is an arc of a large circle that touches its lobe. */
    float lobe = circle(half, 0.39f, -0.28f, 0.47f);
    float sides = -melt(-circle(q, -0.76f, -0.68f, 1.69f), -circle(q, 0.76f, -0.68f, 1.69f), 0.1f);
    float shape = q.y + 0.28f > 0.348f * (half.x - 0.39f) ? sides : lobe;
    solid(color, shape, (q.y + 0.7f) / 1.4f, (struct material){0x8c0a32, 0xff6584, 0xf51d4c, 0xc40d45});
    glaze(color, shape, 0xffa3b8, 0.5f * ease(0.6f, 0, circle(q, -0.36f, -0.32f, 0)));
    glaze(color, arc(placed(q, -0.39f, -0.28f, 1, 0.4f), 0.32f, 0.085f) - 0.06f, WHITE, 0.92f);
    glaze(color, circle(q, -0.68f, -0.13f, 0.045f), WHITE, 0.8f);
    glaze(color, arc(placed(q, 0.39f, -0.28f, 1, 0.6f), 0.35f, 0.06f) - 0.03f, WHITE, 0.4f);
    sparkle(color, p, 0.74f, 0.7f, 0.19f * pulse(time, 0.5f, 0.33f));
    sparkle(color, p, -0.75f, 0.64f, 0.16f * pulse(time, 0.72f, 0.3f));
}

#define FEATURES 0x5c2a06

static void eye(struct color *color, struct point p, float closed) {
    if (closed > 0.7f) {
        fill(color, arc(point(p.x, 0.15f - p.y), 0.18f, 0.15f) - 0.048f, rgb(FEATURES));
        return;
    }
    float open = 1 - 0.75f * closed;
    fill(color, ellipse(p, 0, 0, 0.115f + 0.03f * closed, 0.18f * open), rgb(FEATURES));
    fill(color, ellipse(p, -0.03f, -0.07f * open, 0.045f, 0.055f * open), rgb(WHITE));
}

static void wink(struct color *color, struct point p, float time) {
    float ms = time * 3000; /* the sum of WINK_DELAYS */
    float blink = ease(1160, 1240, ms) * ease(1360, 1280, ms);
    float winking = ease(1950, 2100, ms) * ease(3000, 2700, ms);
    float head = circle(p, 0, 0, 0.88f);
    solid(color, head, (p.y + 0.8f) / 1.7f, (struct material){0x9c5200, 0xffef6e, 0xffbf1f, 0xf28c0a});
    glaze(color, arc(placed(p, 0, 0, 1, 0.4f), 0.75f, 0.055f) - 0.045f, WHITE, 0.8f);
    struct point q = placed(p, 0, 0, 1, 0.028f * winking);
    glaze(color, head, 0xff6f52, 0.65f * ease(0.22f, 0.05f, circle(point(fabsf(q.x), q.y), 0.56f, 0.16f, 0)));
    eye(color, point(q.x + 0.3f, q.y + 0.17f), blink);
    eye(color, point(q.x - 0.3f, q.y + 0.17f), fmaxf(blink, winking));
    float lip = 0.22f + 0.05f * ease(0.5f, 0, fabsf(q.x)) - q.y - 0.08f * winking * q.x;
    float mouth = -melt(-ellipse(q, 0, 0.18f, 0.41f, 0.4f + 0.08f * winking), -lip, 0.06f);
    fill(color, mouth, rgb(FEATURES));
    fill(color, fmaxf(mouth + 0.035f, ellipse(q, 0.02f, 0.6f, 0.24f, 0.17f)), rgb(0xff6478));
    fill(color, fmaxf(mouth + 0.03f, -lip - 0.11f), rgb(WHITE));
    sparkle(color, p, 0.73f, -0.56f, 0.23f * winking);
}

static float letter_g(struct point p) {
    float bowl = arc(placed(p, 0, 0, 1, 0.168f), 0.48f, 0.405f);
    return fminf(bowl, taper(p, point(0.13f, 0.08f), 0, point(0.47f, 0.08f), 0)) - 0.145f;
}

static void banner(struct color *color, struct point p, float time) {
    static const struct point tail[] = {
        {1.8f, -0.3f}, {2.85f, -0.3f}, {2.55f, 0.2f}, {2.85f, 0.7f}, {1.8f, 0.7f}};
    struct point cloth =
        point(fabsf(p.x), p.y + 0.07f * ease(0.5f, 2.5f, fabsf(p.x)) * wave(0.3f * p.x - time));
    solid(color, polygon(cloth, tail, COUNT_OF(tail)) - 0.03f, cloth.y + 0.3f,
          (struct material){0x2a1070, 0x7440e0, 0x5424b8, 0x3f1a96});
    float band = fmaxf(cloth.x - 2.15f, fabsf(cloth.y + 0.04f) - 0.56f);
    solid(color, band - 0.02f, cloth.y + 0.5f, (struct material){0x2a1070, 0xb070ff, 0x7438f0, 0x5a28cc});
    fill(color, fmaxf(band, fabsf(fabsf(cloth.y + 0.04f) - 0.46f) - 0.028f), rgb(0xffd95c));
    struct point badge = placed(cloth, 1.8f, -0.03f, 0.25f, 0.04f * wave(time));
    solid(color, 0.25f * star(badge, 5, 0.5f) - 0.02f, badge.y / 2, GOLD);
    for (int side = -1; side <= 1; side += 2) {
        float hop = wave(time - 0.1f * side);
        struct point q =
            placed(p, 0.72f * side, -0.08f * hop, 1.1f, 0.012f * wave(time + 0.25f - 0.1f * side));
        float letter = letter_g(q);
        fill(color, letter_g(point(q.x, q.y - 0.06f)) - 0.1f, rgb(0x2a1070));
        solid(color, letter, q.y + 0.4f, GOLD);
        glaze(color, fmaxf(letter, fabsf(p.x + 0.5f * p.y - (6 * time - 3)) - 0.18f), WHITE, 0.8f);
    }
}

void draw_heart(const struct image *canvas, float time) {
    paint(canvas, heart, time);
}

void draw_wink(const struct image *canvas, float time) {
    paint(canvas, wink, time);
}

void draw_banner(const struct image *canvas, float time) {
    paint(canvas, banner, time);
}
