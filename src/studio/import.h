/* Starts a project from a user's manifest, which is only ever read. */
#pragma once

#include "studio/project.h"

/* Fills an empty project with an entry for each animation, and with copies of the lock file and of every file
 * that the manifest uses, so that it builds the same pack. False if the manifest has an error. */
bool import_manifest(struct project *project, const char *manifest_path, struct diag *diag);
