/* The rule by which a later, narrower pattern takes files from an earlier one. */
#pragma once

#include "pack/manifest/overrides.h"

/* Each file that such a pattern takes inherits the keys that it had so far. So the files that came from one
 * entry become a share: an entry with the narrower pattern's own keys, which overrides them in both. What
 * the earlier pattern excludes is dropped from the narrower one's files.
 *
 * Adds every pattern and every share to `patterns`, a malloc'ed list. */
void narrowing_link(struct entry **entries, size_t count, struct entry ***patterns, size_t *pattern_count,
                    struct arena *arena);
