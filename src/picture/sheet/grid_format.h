/* The data pixels of legacy and grid sheets. docs/reference/sheet-formats.md describes them;
 * shaders/packgen.glsl reads them. */
#pragma once

#include "picture/clip/grid_pixel.h"

#define GRID_DATA_COLORS 2

void grid_format_sign_legacy(const struct image *sheet, int g);

/* Writes pixel (0,0) and the signature. */
void grid_format_sign_grid(const struct image *sheet, struct grid_pixel grid);

/* Of a 256x256 picture: the G code of a signed legacy sheet, else 0. */
int grid_format_legacy_code(const struct image *sheet);

/* Of a 256x256 picture: whether it is signed as a grid. */
bool grid_format_is_signed_grid(const struct image *sheet);

/* Whether a signed grid's pixel (0,0) is still the one that was signed. */
bool grid_format_is_intact(const struct image *sheet, struct grid_pixel grid);
