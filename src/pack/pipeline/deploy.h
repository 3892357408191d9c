/* Puts a build's files into a server's folder, with the guarantees of folder_update.h. */
#pragma once

#include "pack/pipeline/build.h"

struct deployment {
    const char *server;
    const char *homes[PLUGIN_COUNT]; /* each plugin's folder from the server's; NULL if it has none */
    bool plugins[PLUGIN_COUNT];      /* those that get files */
    bool has_world;                  /* a result: the data pack went into it */
    size_t written, removed;
};

/* Finds the server's plugins. All get files, or if the manifest has `plugins`, only those. Each one that is
 * named and missing, or there and passed over, is a warning. False if none would get files. */
bool deploy_plan(struct deployment *deployment, const struct manifest *manifest, struct diag *diag);

/* The build must have been made for the deployment's `plugins`. Removes what an earlier deployment of this
 * pack wrote and this one does not. */
bool deploy(struct deployment *deployment, const struct build *build, struct diag *diag);
