/* The .mcmeta file that animates a Minecraft texture. */
#pragma once

#include "base/util/diag.h"
#include "base/util/json.h"

struct mcmeta_frame {
    int cell; /* may be one that the picture lacks */
    uint32_t delay_us;
};

struct mcmeta {
    int width, height;           /* of a cell; 0 if not given */
    uint32_t delay_us;           /* of every cell, if no frames are listed */
    struct mcmeta_frame *frames; /* the caller frees them */
    size_t frame_count;
};

/* A file without an `animation` section leaves everything zero. */
bool mcmeta_parse(struct bytes bytes, struct mcmeta *mcmeta, struct diag *diag);
