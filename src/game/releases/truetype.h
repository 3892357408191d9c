/* Which characters a TrueType or OpenType font has. stb_truetype would tell, but it trusts the file's
 * offsets. */
#pragma once

#include "base/util/buffer.h"

/* Calls `visit` for each, in rising order. A damaged font has none, or fewer. */
void truetype_visit_characters(struct bytes font, void (*visit)(void *context, uint32_t character),
                               void *context);
