/* Makes every animation's sheet: in parallel, largest first, and through the cache. */
#pragma once

#include "build/build.h"

/* Sets the build's `sheets` and `cached`. Messages come in the manifest's order, whatever the threads do. */
void convert_all(struct build *build, const struct build_options *options, struct diag *diag);

/* Reports that the pack is past the limit on its size. Returns false. */
bool convert_refuse_size(const struct manifest *manifest, struct diag *diag);
