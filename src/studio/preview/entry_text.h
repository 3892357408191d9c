/* One animation as an entry to copy, with all that it inherits written out. A state comes with the other
 * states of its picture. */
#pragma once

#include "base/util/json.h"
#include "pack/manifest/manifest.h"

/* A new reference to {yaml, note}, laid out as the manifest's list is. */
json_t *entry_text(const struct manifest *manifest, const struct member *member,
                   const struct animation_spec *spec);
