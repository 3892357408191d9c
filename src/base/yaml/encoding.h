/* Text files as editors save them: UTF-8, or UTF-16 with a byte order mark. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/diag.h"

/* Appends the file as UTF-8 without its mark, and returns what it was saved as. Invalid UTF-8 passes through,
 * as a comment in another encoding does no harm. NULL after an error, which names `path`. */
const struct encoding *encoding_decode(struct bytes file, struct buffer *text, const char *path,
                                       struct diag *diag);

/* The reverse. */
void encoding_encode(const char *text, const struct encoding *encoding, struct buffer *file);
