/* A host that shows the project's folder as a save would leave it, and writes nothing there for that. New
 * files stay in the draft, so it costs neither their memory nor a look at the disk for each path. */
#pragma once

#include "studio/session/draft.h"

/* For one version of the project, with `lock` as its lock file. The draft must outlive it. What is written
 * through it goes straight to the studio's host. */
struct host *overlay_new(const struct project *project, const json_t *version, struct bytes lock,
                         const struct draft *draft);

/* Accepts NULL. */
void overlay_free(struct host *host);
