/* Turns a picture upright by its Exif orientation, as browsers do. */
#pragma once

#include "picture/codec/reader.h"

/* From the TIFF structure that holds a file's Exif data: 1 to 8, and 1 if there is none. */
int orientation_in_tiff(struct bytes tiff);

/* Takes over a reader of frames as they are stored, and returns one of upright frames. */
struct reader *orientation_apply(struct reader *stored, int orientation);
