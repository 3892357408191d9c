/* Paints source frames into the cells of a sheet: fitted, resized and flipped. */
#pragma once

#include "picture/clip/options.h"
#include "picture/codec/reader.h"

struct cell {
    int frame;         /* of the source */
    struct image view; /* transparent, and of one size for all cells */
};

/* Reads the source forward, whatever the order of the cells. `fit` overrules the spec's. */
bool cells_paint(const struct cell *cells, int count, struct reader *reader, const struct sheet_spec *spec,
                 enum fit fit);
