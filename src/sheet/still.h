/* What stands in for a sheet on a client that gets no shader. */
#pragma once

#include "sheet/sheet.h"

/* Fills in the sheet's `still` and `blank`. Its facts must have the size and number of the pages. */
void still_make(struct sheet *sheet, const struct image *first_frame, int glyph_height);
