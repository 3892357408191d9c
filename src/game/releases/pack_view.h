/* What one release sees of a pack: pack.mcmeta judged by its rules, and the overlays resolved. */
#pragma once

#include "base/util/fileset.h"
#include "game/releases/releases.h"

struct pack_view {
    const struct fileset *files;
    const struct release *release;
    const char *fault;     /* what the release refuses in pack.mcmeta; NULL if nothing */
    bool rejected;         /* the fault costs the whole pack, and not only its overlays or its label */
    struct strmap visible; /* from "assets/..." to the index of the file that wins */
    const struct pack_view *covered; /* what lies under a view from pack_view_cover */
    struct fileset cover;
    struct arena arena;
};

void pack_view_open(struct pack_view *view, const struct fileset *files, const struct release *release);

/* Opens a view that shows what `covered` does, until files are put over it. */
void pack_view_cover(struct pack_view *view, const struct pack_view *covered);
void pack_view_put(struct pack_view *view, const char *path, struct bytes bytes);

/* The file that wins for a path that starts with "assets/", or NULL. */
const struct file *pack_view_find(const struct pack_view *view, const char *path);

/* Whether the file is the one that wins for its path. */
bool pack_view_shows(const struct pack_view *view, const struct file *file);

/* Accepts NULL. */
bool pack_view_is_overlay_name(const char *name);

void pack_view_close(struct pack_view *view);
