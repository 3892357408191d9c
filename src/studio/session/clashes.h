/* Files that something else has put or changed on disk where a save is about to write or remove a picture. */
#pragma once

#include "studio/session/project.h"

/* For a version that is about to be the project's next step. Where it has a new picture for a file that is on
 * disk now, it means to replace that file, which is then no clash. */
void clashes_allow(struct host *host, struct project *project, const struct version *version);

/* A new list of their paths in the project, for the present version. */
json_t *clashes_find(struct host *host, const struct project *project);
