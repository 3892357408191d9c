#include "game/patch/whole_pack.h"

#include "game/patch/patch.h"
#include "game/releases/overlays.h"
#include "game/releases/own_shaders.h"

bool patch_whole_pack(struct fileset *files, struct strings *notes, struct diag *diag) {
    struct patch patch;
    bool ok = patch_plan(&patch, files, false, releases_all(), notes, diag);
    if (ok) {
        json_t *meta = overlays_open(files);
        own_shaders_write_include(files);
        patch_write(&patch, files, meta, false, false);
        overlays_describe(meta, "", false);
        overlays_close(meta, files);
    }
    /* The new files point into the plan's arena, so the set takes it over. */
    fileset_absorb(files, "", &(struct fileset){.arena = patch.arena});
    return ok;
}
