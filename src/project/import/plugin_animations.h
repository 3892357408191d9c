/* Finds the animations that Nexo, Oraxen and Emojy play by themselves. */
#pragma once

#include "base/util/host.h"
#include "base/yaml/tree.h"
#include "pack/pipeline/plugin_glyphs.h"

struct plugin_animation {
    const char *id;
    const struct place *place;
    const char *plugin;  /* as `plugins` names it; NULL for Emojy, for which packgen writes nothing */
    const char *picture; /* its path */
    int columns, rows;   /* of a strip; 0 for a GIF */
    int fps;             /* of a strip */
    int most_frames;     /* of a GIF; 0 for all */
    int height, ascent;
    const char *permission; /* "" for everyone */
    const char **keywords;
    size_t keyword_count;
    bool lacks_completion; /* it says `tabcomplete: false` */
};

/* Starts zeroed, and owns all that it points to. */
struct plugin_animations {
    struct plugin_animation *items;
    size_t count;
    struct strings old_entries;  /* a path, or a message with the entries of a file that also holds others */
    struct plugin_glyphs glyphs; /* all of those plugins' glyphs, stills too */
    struct arena arena;
};

/* `path` is a server's folder, its `plugins`, or one plugin's folder, `glyphs` or config file. False if it is
 * none of those. Warns of each animation that it leaves behind, and of each key that has no equal here. */
bool plugin_animations_find(struct host *host, const char *path, struct plugin_animations *found,
                            struct diag *diag);

void plugin_animations_free(struct plugin_animations *found);
