/* Legacy and grid sheets: 256x256, with cells that play at one rate. */
#pragma once

#include "sheet/sheet.h"
#include "source/playlist.h"

/* Completes a sheet that has the facts of its source. */
bool grid_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
               const struct playlist *playlist);
