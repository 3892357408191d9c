/* The text of a new manifest. */
#pragma once

#include "base/util/buffer.h"

/* Appends it. `with_pattern` gives it one entry, which takes every picture in its folder and below. */
void starter_write(struct buffer *text, bool with_pattern);
