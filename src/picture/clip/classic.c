#include "picture/clip/classic.h"

#include <stdlib.h>

#define LEAST_LEGACY_SIDE 32

bool classic_read_jnngl(const struct image *picture, struct jnngl_sheet *sheet) {
    const union pixel *data = picture->pixels, signature = {{149, 213, 75, 1}};
    if (picture->width < 4 || data[0].word != signature.word || !data[2].r)
        return false;
    *sheet = (struct jnngl_sheet){data[2].r, data[2].g, data[3].r * 1000000u + data[3].g * 1000000u / 255};
    int cells =
        (picture->width - 2) / sheet->side * (picture->height < 2 ? 0 : (picture->height - 2) / sheet->side);
    return sheet->count >= 1 && sheet->count <= cells;
}

enum classic_kind classic_mark_of(const struct image *picture) {
    struct grid_pixel grid;
    struct jnngl_sheet jnngl;
    if (grid_pixel_read(picture, &grid))
        return CLASSIC_GRID;
    return classic_read_jnngl(picture, &jnngl) ? CLASSIC_JNNGL : CLASSIC_NONE;
}

static int difference(union pixel a, union pixel b) {
    return (abs(a.r * a.a - b.r * b.a) + abs(a.g * a.a - b.g * b.a) + abs(a.b * a.a - b.b * b.a)) / 255 +
           abs(a.a - b.a);
}

static union pixel pixel_at(const struct image *picture, int axis, int along, int across) {
    return axis ? image_row(picture, along)[across] : image_row(picture, across)[along];
}

/* Between a line of a square picture and the one `shift` further on, going round at the end. */
static int64_t line_difference(const struct image *picture, int axis, int line, int shift) {
    int64_t sum = 0;
    for (int i = 0; i < picture->width; i++)
        sum += difference(pixel_at(picture, axis, line, i),
                          pixel_at(picture, axis, (line + shift) % picture->width, i));
    return sum;
}

/* Whether the two halves look like two frames: they are either much alike, or they meet in a sharp seam. */
static bool has_two_halves(const struct image *picture, int axis) {
    int side = picture->width;
    int64_t by_half = 0, by_quarter = 0, sharpest_other = 0;
    for (int line = 0; line < side; line++) {
        by_half += line_difference(picture, axis, line, side / 2);
        by_quarter += line_difference(picture, axis, line, side / 4);
        int64_t step = line == side / 2 - 1 || line == side - 1 ? 0 : line_difference(picture, axis, line, 1);
        sharpest_other = step > sharpest_other ? step : sharpest_other;
    }
    return 2 * by_half < by_quarter || line_difference(picture, axis, side / 2 - 1, 1) > 4 * sharpest_other;
}

enum classic_kind classic_kind_of(const struct image *picture) {
    enum classic_kind marked = classic_mark_of(picture);
    bool is_legacy = !marked && picture->width == picture->height && picture->width >= LEAST_LEGACY_SIDE &&
                     picture->width % 2 == 0 && has_two_halves(picture, 0) && has_two_halves(picture, 1);
    return is_legacy ? CLASSIC_LEGACY : marked;
}
