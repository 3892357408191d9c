/* A project as one zip that builds wherever it is unpacked. */
#pragma once

#include "studio/session/view.h"

/* Appends the zip of the manifest, the lock file, the record of the last delivery and every file that the
 * manifest names. Files from outside the project's folder go into folders called "outside", and only then
 * does the manifest differ from `text`.
 */
bool archive_write(struct buffer *out, const struct view *view, struct bytes text, struct bytes lock,
                   struct diag *diag);
