/* The preview: one HTML file that holds its scripts, styles, shaders and sheets. */
#pragma once

#include "pack/pipeline/build.h"

/* Appends the page for a build that succeeded. `diag` is that build's. */
void preview_write(struct buffer *out, const struct build *build, const struct diag *diag);
