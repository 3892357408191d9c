/* Adds an entry to a manifest's text, and leaves its comments, layout, line ends and encoding alone. */
#pragma once

#include "manifest/manifest.h"

/* `manifest` was parsed from `contents` without error. Each of `pairs` is one "key: value", quoted as YAML
 * needs. Puts the new file in `out`; parse that before trusting it, as YAML has forms that this misjudges. */
void append_entry(const struct manifest *manifest, struct bytes contents, const char *const *pairs,
                  size_t count, struct buffer *out);
