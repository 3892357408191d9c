/* Keeps emoji clear of the characters and files that the base pack has. */
#pragma once

#include "pack/manifest/manifest.h"
#include "pack/output/pack.h"

/* Keeps the base's characters from being assigned. */
void base_reserve_characters(const struct fileset *base, const struct manifest *manifest, struct lock *lock);

/* Reports each emoji whose file or character the base has too. These errors have their places. */
bool base_check_clashes(const struct pack *pack, struct diag *diag);
