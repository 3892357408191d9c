/* Puts a build in its output folder, with the guarantees of folder_update.h. */
#pragma once

#include "pack/pipeline/build.h"

/* Writes the lock file and the outputs, and removes outputs that packgen wrote earlier and no longer makes.
 * Waits for any other packgen that is writing to the folder. */
bool publish(const struct build *build, const char *folder, struct diag *diag);

/* malloc'ed: `given`, or else dist beside the manifest. */
char *publish_folder_for(const char *manifest_path, const char *given);

/* malloc'ed: where an output folder keeps its cache. */
char *publish_cache_folder(const char *folder);
