/* The stage of a build that gets every animation's sheet. */
#pragma once

#include "pack/pipeline/build.h"

struct conversion;

/* Sets the build's `sheets`, `pictures` and `cached`. Messages come in the manifest's order, whatever the
 * threads do. The options must last until the cache is tidied. */
struct conversion *convert_all(struct build *build, const struct build_options *options, struct diag *diag);

/* For each animation that is `wanted`, its best version of one glyph: its own sheet, if that is one. NULL for
 * the others, and where it could not be made. The conversion owns the list and the sheets. Call it once. */
const struct sheet *const *convert_one_pages(struct conversion *conversion, const bool *wanted,
                                             struct diag *diag);

/* Clears old sheets out of the cache and the memory. A build that failed may have skipped animations, so it
 * keeps those of the last one that succeeded. */
void convert_tidy_cache(const struct conversion *conversion, bool succeeded);

/* Accepts NULL. */
void convert_free(struct conversion *conversion);

/* Reports that the pack is past the limit on its size. Returns false. */
bool convert_refuse_size(const struct manifest *manifest, struct diag *diag);
