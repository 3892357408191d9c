/* Still PNG and JPEG through stb_image, which is also the client's PNG decoder. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/diag.h"
#include "base/util/image.h"

/* Reads only the header. */
bool stb_measure(struct bytes bytes, int *width, int *height);

/* The caller checks the size first, and frees the image. */
bool stb_decode(struct bytes bytes, struct image *image, struct diag *diag);
