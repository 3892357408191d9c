/* The data pack that lists a pack's emoji in chat and checks them in the world. One serves every release.
 * docs/guide/data-pack.md describes it for admins. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/json.h"

struct datapack_emoji {
    const char *name, *category; /* "" for no category */
    const char *keyword;         /* NULL if nobody types it */
    const char *permission;      /* NULL if it is open to all */
    const char *kind;            /* how it is drawn, as a word fit for an id; the check shows one of each */
    json_t *glyph;               /* a text component that every release reads */
    json_t *sprite;              /* one that takes its place from 1.21.9; NULL for none */
    int width, height, ascent;   /* in GUI units */
    bool moves;
    int64_t loop_us;
};

struct datapack {
    const char *name;
    const char *id; /* the namespace of its functions, and the name of its trigger */
    const struct datapack_emoji *emoji;
    size_t count;  /* at least 1 */
    bool is_typed; /* some plugin turns keywords into emoji */
};

/* Adds the contents of its zip. */
void datapack_make(struct fileset *files, const struct datapack *pack);
