/* Reads the pack that `pack.base` names. */
#pragma once

#include "pack/manifest/manifest.h"
#include "pack/output/pack.h"

/* Sets `base`, `patch` and `base_notes`. */
void base_load(struct pack *pack, const struct manifest *manifest, struct diag *diag);

void base_free(struct pack *pack);
