/* Looks at one file before it goes into a manifest. */
#pragma once

#include "base/util/host.h"

#include <xxhash.h>

enum probe_kind { PROBE_UNUSABLE, PROBE_PICTURE, PROBE_VIDEO, PROBE_ZIP };

enum sheet_sign {
    SHEET_SIGN_NONE,
    SHEET_SIGN_WIDE,    /* a row of squares: perhaps a strip, but perhaps a wide badge */
    SHEET_SIGN_TALL,    /* a column of three squares or more */
    SHEET_SIGN_QUARTER, /* four parts that look alike */
    SHEET_SIGN_LEGACY,  /* the mark of packgen's own 2x2 sheets */
    SHEET_SIGN_SURE,    /* pixels or a .mcmeta that describe its cells */
};

struct probe {
    enum probe_kind kind;
    char *problem;   /* malloc'ed; why it is unusable */
    bool is_foreign; /* unusable, and no picture by its name or its content */
    int frames, width, height;
    enum sheet_sign sheet;
    bool has_mcmeta, has_background;
    XXH128_hash_t hash;
};

/* Decodes every frame of a picture. Several files may be probed at once. */
struct probe probe_file(struct host *host, const char *path);
