/* The pack that `pack.base` names: reading it, and checking what was built on it. */
#pragma once

#include "pack/manifest/manifest.h"
#include "pack/output/pack.h"

/* Sets `base`, `patch` and `base_notes`. */
void base_load(struct pack *pack, const struct manifest *manifest, struct diag *diag);

/* Judges the finished pack as `verify` does, and warns of each fault. Does nothing without a base. */
void base_check_result(const struct pack *pack, struct diag *diag);

void base_free(struct pack *pack);
