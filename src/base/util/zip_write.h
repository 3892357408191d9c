/* Writes zips that depend on nothing but their files: not on the time, the place or the order given. */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"

/* Appends the zip to `out`. */
bool zip_write(const struct fileset *files, struct buffer *out, struct diag *diag);

/* Call this before several threads use zip_write at once: libzip sets up its first archive with no lock. */
void zip_write_prepare(void);
