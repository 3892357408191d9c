/* A project as one zip, from which `packgen build` makes the same pack. */
#pragma once

#include "build/build.h"

/* Appends the manifest, the lock file, the files that the manifest uses and the plugin folders. All the
 * build's inputs lie within its manifest's folder. */
bool archive_write(struct buffer *out, const struct build *build, struct diag *diag);
