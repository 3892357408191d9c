/* Looks at one file before it goes into a manifest. */
#pragma once

#include "base/util/host.h"
#include "project/intake/likeness.h"

#include <xxhash.h>

#define MESSAGE_NOT_MEDIA MESSAGE("it is not a GIF, PNG, WebP or JPEG picture, video or zip")

enum probe_kind {
    PROBE_UNUSABLE,
    PROBE_PICTURE,
    PROBE_VIDEO,
    PROBE_ZIP,
    PROBE_LIST,      /* of emoji; see emoji_list.h */
    PROBE_SHEET_JSON /* Aseprite's */
};

enum sheet_sign {
    SHEET_SIGN_NONE,
    SHEET_SIGN_STRIP,  /* a row or column of squares: perhaps frames, but perhaps a badge */
    SHEET_SIGN_COLUMN, /* a column of squares that look like neighbouring frames */
    SHEET_SIGN_LEGACY, /* the mark of packgen's own 2x2 sheets */
    SHEET_SIGN_SURE,   /* pixels, a .mcmeta or a .json that describe its cells */
};

struct probe {
    enum probe_kind kind;
    char *problem;   /* malloc'ed; why it is unusable */
    bool is_foreign; /* unusable, and nothing in its name or its content suggests pictures */
    int frames, width, height;
    enum sheet_sign sheet;
    bool has_mcmeta, has_json;
    int background;       /* as background_advise gives it */
    struct sketch sketch; /* of a still */
    XXH128_hash_t hash;
};

/* PROBE_LIST or PROBE_SHEET_JSON for such a file, else PROBE_UNUSABLE. */
enum probe_kind probe_json(const char *path, struct bytes contents);

/* Decodes every frame of a picture. Several files may be probed at once. */
struct probe probe_file(struct host *host, const char *path);
