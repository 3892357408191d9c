/* Joins packgen to the text shaders of another pack, the host. Each release gets the host's shaders patched,
 * or packgen's own where the host has none that it can load. Errors name no file but those within the pack.
 */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"
#include "base/util/json.h"
#include "base/util/text.h"
#include "game/releases/releases.h"

/* A file that a release must find. */
struct planned_file {
    const char *path;   /* from "assets/" on */
    struct bytes bytes; /* for a pack that holds the host too */
    struct bytes alone; /* for one that does not: the host's includes are put in */
    bool is_stand_in;   /* the game's own would do, so it is only written to cover another file */
};

struct release_plan {
    struct planned_file *files;
    size_t count;
    bool has_host;
};

/* Starts zeroed. */
struct patch {
    struct release_plan *plans; /* one for each release */
    bool has_host;              /* on any of them */
    struct arena arena;
};

/* Warns where the host loses its effects, and adds a sentence on what each release gets to `notes`. With
 * `replace`, every release gets packgen's own. False if some shader cannot be patched safely. Only the
 * `served` releases are spoken of; any other gets packgen's own where it would be refused. The patch borrows
 * from `pack`. */
bool patch_plan(struct patch *patch, const struct fileset *pack, bool replace, release_set served,
                struct strings *notes, struct diag *diag);

/* Adds what `files` lacks of the plan, and lists the overlays in `meta` as overlays_add does. `files` is the
 * pack that was planned for or, with `alone`, one that a plugin will merge. */
void patch_write(const struct patch *patch, struct fileset *files, json_t *meta, bool open_ended, bool alone);

void patch_free(struct patch *patch);
