/* Takes in an existing pack to build on, as people really hand it over. Errors name no file. */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"

/* Puts the files to keep in `base`, which takes over what those as read own. False if it is no pack, or its
 * pack.mcmeta cannot be understood. */
bool base_adopt(struct fileset *base, struct fileset *as_read, struct diag *diag);
