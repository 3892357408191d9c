/* Legacy and grid sheets: 256x256, with cells that play at one rate. */
#pragma once

#include "picture/clip/playlist.h"
#include "picture/sheet/sheet.h"

/* Completes a sheet that has the facts of its source. */
bool grid_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
               const struct playlist *playlist);
