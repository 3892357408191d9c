/* What stands in for a sheet on a client that gets no shader. */
#pragma once

#include "picture/sheet/sheet.h"

/* Fills in `still` for the pages of one tile, given its part of the first frame. */
void still_make(struct sheet_glyph *pages, int count, const struct image *first_frame, int glyph_height);
