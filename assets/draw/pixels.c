#include "pixels.h"

static const uint32_t inks[128] = {
    ['K'] = 0x231847,                                     /* outline */
    ['L'] = 0x9a86ff, ['H'] = 0x6a52e8, ['h'] = 0x4833b0, /* violet, light to dark */
    ['Y'] = 0xffd84a, ['y'] = 0xe8961e,                   /* gold */
    ['S'] = 0xffd2a8, ['s'] = 0xe0a078, ['P'] = 0xff8f8f, /* skin, its shadow, blush */
    ['W'] = 0xffffff, ['w'] = 0xc5cdec, ['g'] = 0x8590bd, /* white to grey */
    ['B'] = 0xb06f38, ['b'] = 0x7a4424,                   /* wood and leather */
    ['C'] = 0x8af4ff, ['c'] = 0x22b0f0,                   /* cyan */
    ['M'] = 0xff66d4, ['R'] = 0xf5434f, ['r'] = 0xb52440, /* magenta and red */
};

int step_at(float time, int steps) {
    /* The nudge keeps i / steps, once rounded, from landing in step i - 1. */
    return (int)(time * steps + 0.001f) % steps;
}

void plot(const struct image *image, int x, int y, char ink) {
    uint32_t hex = inks[ink & 127];
    if (hex && rect_contains(image_bounds(image), (struct rect){x, y, 1, 1}))
        image_row(image, y)[x] = (union pixel){{hex >> 16, hex >> 8 & 255, hex & 255, 255}};
}

void stamp(const struct image *image, int x, int y, const char *const *sprite) {
    for (int row = 0; sprite[row]; row++)
        for (int column = 0; sprite[row][column]; column++)
            plot(image, x + column, y + row, sprite[row][column]);
}

void outline(const struct image *image) {
    struct image before = image_new(image->width, image->height);
    image_paste(&before, 0, 0, image);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (image_row(&before, y)[x].a)
                stamp(image, x - 1, y - 1, SPRITE(".K.", "K.K", ".K."));
    enlarge(image, &before);
    image_free(&before);
}

void enlarge(const struct image *canvas, const struct image *small) {
    int scale = canvas->height / small->height;
    for (int y = 0; y < small->height * scale; y++) {
        for (int x = 0; x < small->width * scale; x++) {
            union pixel pixel = image_row(small, y / scale)[x / scale];
            if (pixel.a)
                image_row(canvas, y)[x] = pixel;
        }
    }
}
