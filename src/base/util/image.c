#include "base/util/image.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"

#include <string.h>

struct image image_try_new(int width, int height) {
    uint64_t count = (uint64_t)width * (uint64_t)height + 1;
    return (struct image){count > SIZE_MAX / sizeof(union pixel) ? NULL
                                                                 : calloc((size_t)count, sizeof(union pixel)),
                          width, height, width};
}

struct image image_new(int width, int height) {
    struct image image = image_try_new(width, height);
    image.pixels = mem_check(image.pixels);
    return image;
}

void image_free(struct image *image) {
    free(image->pixels);
    *image = (struct image){0};
}

struct image image_view(const struct image *image, struct rect part) {
    return (struct image){image_row(image, part.y) + part.x, part.width, part.height, image->stride};
}

void image_paste(const struct image *to, int x, int y, const struct image *from) {
    for (int row = 0; row < from->height; row++)
        memcpy(image_row(to, y + row) + x, image_row(from, row), (size_t)from->width * sizeof(union pixel));
}

void image_clear(const struct image *image, struct rect part) {
    for (int y = part.y; y < part.y + part.height; y++)
        memset(image_row(image, y) + part.x, 0, (size_t)part.width * sizeof(union pixel));
}

static void swap(union pixel *a, union pixel *b) {
    union pixel kept = *a;
    *a = *b;
    *b = kept;
}

void image_flip(const struct image *image, bool horizontal, bool vertical) {
    for (int y = 0; horizontal && y < image->height; y++)
        for (int x = 0; x < image->width / 2; x++)
            swap(image_row(image, y) + x, image_row(image, y) + image->width - 1 - x);
    for (int y = 0; vertical && y < image->height / 2; y++)
        for (int x = 0; x < image->width; x++)
            swap(image_row(image, y) + x, image_row(image, image->height - 1 - y) + x);
}

struct rect image_ink(const struct image *image, struct rect part, struct rect known) {
    for (int y = part.y; y < part.y + part.height; y++) {
        const union pixel *row = image_row(image, y);
        /* In a row that is known to have ink, only what lies further out can matter. */
        bool inked = y >= known.y && y < known.y + known.height;
        int left = part.x, right = part.x + part.width;
        while (left < right && !(inked && left >= known.x) && row[left].a < LEAST_VISIBLE_ALPHA)
            left++;
        while (left < right && !(inked && right <= known.x + known.width) &&
               row[right - 1].a < LEAST_VISIBLE_ALPHA)
            right--;
        known = rect_union(known, (struct rect){left, y, right - left, 1});
    }
    return known;
}

bool rect_is_empty(struct rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

bool rect_contains(struct rect outer, struct rect inner) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

struct rect rect_overlap(struct rect a, struct rect b) {
    int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    struct rect shared = {x, y, min_int(a.x + a.width, b.x + b.width) - x,
                          min_int(a.y + a.height, b.y + b.height) - y};
    return rect_is_empty(shared) ? (struct rect){0} : shared;
}

struct rect rect_union(struct rect a, struct rect b) {
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (struct rect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                         max_int(a.y + a.height, b.y + b.height) - y};
}
