/* Finds the animations that `background: auto` would help. */
#pragma once

#include "base/util/strmap.h"
#include "pack/manifest/manifest.h"

/* A malloc'ed answer for each of the manifest's animations; false where `background` is given, even as false.
 * `known` starts zeroed, and keeps the answers so that no unchanged file is opened twice. */
bool *backgrounds_find(const struct manifest *manifest, struct strmap *known);

/* A malloc'ed word that changes when a source's files or its cut do. It reads no file. */
char *source_stamp(struct host *host, const struct source_spec *source);
