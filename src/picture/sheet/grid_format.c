#include "picture/sheet/grid_format.h"

#include "picture/clip/options.h"

#define SIGNATURE_RED 167
#define SIGNATURE_GREEN 62
#define LEGACY_BLUE 229
#define LEGACY_ALPHA 10 /* plus G */
#define GRID_ALPHA 16

/* In the last column, the signature also gives the glyph its full advance. */
static union pixel *signature_of(const struct image *sheet) {
    return image_row(sheet, GRID_SIDE - 1) + GRID_SIDE - 1;
}

static bool is_signed(const struct image *sheet) {
    return signature_of(sheet)->r == SIGNATURE_RED && signature_of(sheet)->g == SIGNATURE_GREEN;
}

static uint8_t checksum_of(struct grid_pixel grid) {
    return (uint8_t)(grid.speed * 7 + grid.width * 13 + grid.height * 31 + grid.tier * 101);
}

void grid_format_sign_legacy(const struct image *sheet, int g) {
    *signature_of(sheet) =
        (union pixel){{SIGNATURE_RED, SIGNATURE_GREEN, LEGACY_BLUE, (uint8_t)(LEGACY_ALPHA + g)}};
}

void grid_format_sign_grid(const struct image *sheet, struct grid_pixel grid) {
    sheet->pixels[0] =
        (union pixel){{(uint8_t)grid.speed, (uint8_t)grid.width, (uint8_t)grid.height, (uint8_t)grid.tier}};
    *signature_of(sheet) = (union pixel){{SIGNATURE_RED, SIGNATURE_GREEN, checksum_of(grid), GRID_ALPHA}};
}

int grid_format_legacy_code(const struct image *sheet) {
    int g = signature_of(sheet)->a - LEGACY_ALPHA;
    return is_signed(sheet) && signature_of(sheet)->b == LEGACY_BLUE && g >= 1 && g <= LAST_LEGACY_CODE ? g
                                                                                                        : 0;
}

bool grid_format_is_signed_grid(const struct image *sheet) {
    return is_signed(sheet) && signature_of(sheet)->a == GRID_ALPHA;
}

bool grid_format_is_intact(const struct image *sheet, struct grid_pixel grid) {
    return signature_of(sheet)->b == checksum_of(grid);
}
