#include "picture/clip/classic.h"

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
