/* Takes the background out of each frame, in the way that background.c chose for them all. */
#pragma once

#include "picture/codec/reader.h"

struct clearing {
    union pixel colour;
    int gap;       /* as flood_run takes it */
    uint8_t *kept; /* malloc'ed; for each pixel, whether it stays in every frame. NULL to flood each frame */
};

/* Takes over the reader and `kept`. */
struct reader *background_clear(struct reader *opaque, struct clearing clearing);
