/* A source's frames as one picture, for putting them in order. */
#pragma once

#include "base/buffer.h"
#include "manifest/spec.h"

/* Appends a square PNG of square cells in the fewest columns that hold every frame. */
bool thumbnails_write(struct buffer *out, const struct source_spec *spec, struct diag *diag);
