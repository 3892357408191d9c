/* The existing pack that `pack.base` builds on. Errors name no file. */
#pragma once

#include "pack/pack.h"

/* Checks the files of a pack as read, and puts those to keep in `base`, which takes over what they own. */
bool base_adopt(struct fileset *base, struct fileset *as_read, const struct pack_spec *spec,
                struct diag *diag);

/* Keeps the base's characters from being assigned. */
void base_reserve_characters(const struct fileset *base, struct lock *lock);

/* Reports each emoji whose file or character the base has too. These errors have their places. */
bool base_check_clashes(const struct pack *pack, struct diag *diag);
