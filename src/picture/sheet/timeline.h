/* Timeline sheets: every frame at its own delay, in the source's shape, on one page or several. */
#pragma once

#include "picture/clip/playlist.h"
#include "picture/sheet/sheet.h"

/* Completes a sheet that has the facts of its source. */
bool timeline_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                   const struct playlist *playlist);
