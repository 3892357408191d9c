/* Walks a JPEG's segments ahead of stb_image, which trusts more of them than it should. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/diag.h"

/* False, with an error, if the file is not safe to hand to stb_image. */
bool jpeg_segments_check(struct bytes file, struct diag *diag);
