/* Takes in an existing pack to build on, as people really hand it over. Errors name no file. */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"
#include "base/util/text.h"

enum base_keeps {
    KEEP_PUBLIC, /* what public_files.h allows */
    KEEP_ALL,    /* for a result that replaces the only copy */
};

/* Moves the files to keep from `as_read` into `base`, which then owns their memory. Adds a note if any is
 * left out. False if it is not a pack, or its pack.mcmeta cannot be understood. */
bool base_adopt(struct fileset *base, struct fileset *as_read, enum base_keeps keeps, struct strings *notes,
                struct diag *diag);
