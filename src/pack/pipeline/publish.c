#include "pack/pipeline/publish.h"

#include "base/util/ledger.h"
#include "base/util/path.h"
#include "pack/pipeline/folder_update.h"
#include "pack/pipeline/inputs.h"

char *publish_folder_for(const char *manifest_path, const char *given) {
    char *beside = path_folder(manifest_path),
         *folder = given ? mem_string(given) : path_join(beside, "dist");
    free(beside);
    return folder;
}

char *publish_cache_folder(const char *folder) {
    return path_join(folder, LEDGER_FOLDER "/cache");
}

bool publish(const struct build *build, const char *folder, struct diag *diag) {
    struct strings inputs = {0};
    inputs_list(&build->manifest, &inputs);
    /* The lock goes first: a pack must never hand out a character that the lock does not record. */
    const struct file lock = {build->lock.path, build->lock_text};
    struct folder_update update = {
        .host = build->manifest.host,
        .folder = folder,
        .ledger_name = build->manifest.pack.name,
        .files = &build->outputs,
        .inputs = &inputs,
        .served = build->zip.data,
        .first = bytes_equal(build->lock_text, build->lock.contents) ? NULL : &lock,
    };
    bool ok = folder_update(&update, diag);
    strings_free(&inputs);
    return ok;
}
