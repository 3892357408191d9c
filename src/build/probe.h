/* Looks at an image file before it goes into a manifest. */
#pragma once

#include "base/diag.h"

struct probe {
    int frames; /* 0 after an error, which names no file */
    int width, height;
    bool is_sheet; /* a grid sheet, or a picture with a .mcmeta */
};

/* Decodes the file to its last frame. */
struct probe probe_file(const char *path, struct diag *diag);
