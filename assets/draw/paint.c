#include "paint.h"

#define SAMPLES 3 /* a side of each pixel */
#define OUTLINE 0.055f

static struct color color_of(union pixel pixel) {
    float scale = pixel.a / (255.0f * 255.0f);
    return (struct color){pixel.r * scale, pixel.g * scale, pixel.b * scale, pixel.a / 255.0f};
}

static union pixel pixel_of(struct color color) {
    float scale = color.a > 0 ? 255 / color.a : 0;
    return (union pixel){{lroundf(color.r * scale), lroundf(color.g * scale), lroundf(color.b * scale),
                          lroundf(color.a * 255)}};
}

void paint(const struct image *canvas, painter *subject, float time) {
    float unit = canvas->height / 2.0f;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            union pixel *pixel = &image_row(canvas, y)[x];
            struct color mean = {0};
            for (int i = 0; i < SAMPLES * SAMPLES; i++) {
                int column = i % SAMPLES, row = i / SAMPLES;
                float across = x + (column + 0.5f) / SAMPLES - canvas->width / 2.0f;
                float down = y + (row + 0.5f) / SAMPLES - unit;
                struct color sample = color_of(*pixel);
                subject(&sample, point(across / unit, down / unit), time);
                mean = mix(mean, sample, 1.0f / (i + 1));
            }
            *pixel = pixel_of(mean);
        }
    }
}

struct color rgb(uint32_t hex) {
    return (struct color){(hex >> 16) / 255.0f, (hex >> 8 & 255) / 255.0f, (hex & 255) / 255.0f, 1};
}

struct color mix(struct color from, struct color to, float part) {
    part = clamp01(part);
    return (struct color){from.r + (to.r - from.r) * part, from.g + (to.g - from.g) * part,
                          from.b + (to.b - from.b) * part, from.a + (to.a - from.a) * part};
}

struct color gradient(uint32_t from, uint32_t to, float part) {
    return mix(rgb(from), rgb(to), part);
}

void fill(struct color *color, float distance, struct color ink) {
    if (distance < 0)
        *color = ink;
}

void glaze(struct color *color, float distance, uint32_t ink, float strength) {
    if (distance < 0)
        *color = mix(*color, rgb(ink), strength * color->a);
}

void solid(struct color *color, float distance, float depth, struct material material) {
    fill(color, distance - OUTLINE, rgb(material.outline));
    fill(color, distance, gradient(material.top, material.bottom, depth));
    glaze(color, distance, material.edge, ease(-0.18f, 0.04f, distance) * (0.3f + 0.7f * clamp01(depth)));
}

void sparkle(struct color *color, struct point p, float x, float y, float size) {
    if (size < 0.05f || circle(p, x, y, 2 * size) > 0)
        return;
    float distance = size * star(placed(p, x, y, size, 0), 4, 0.36f);
    fill(color, distance - 0.028f, rgb(0xe88f00));
    fill(color, distance, gradient(WHITE, 0xffe24d, circle(p, x, y, 0) / size * 1.6f));
}
