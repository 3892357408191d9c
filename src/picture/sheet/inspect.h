/* Reads back what a picture is to the shader. */
#pragma once

#include "base/util/image.h"
#include "picture/clip/options.h"

struct inspection {
    bool is_sheet;      /* it has some mark of one */
    const char *damage; /* why a sheet cannot play; NULL if it can, and then the rest is set */
    enum mode mode;
    bool is_signed; /* plays in any text colour */
    int g;          /* of a legacy sheet */
    int speed, tier;
    int frame_width, frame_height;
    int columns, rows;   /* of cells; 0 for a timeline of format 2, which has none */
    int provider_height; /* that such a timeline was made for */
    int frames, steps;
    int page, page_count, format; /* of a timeline; pages count from 0 */
    double loop_seconds;
};

struct inspection inspect_sheet(const struct image *picture);
