/* Writes the first manifest for a folder of images, such that it builds at once. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"

/* Looks in the folder and one level below it. Warns of each image that it must leave out. Returns how many
 * animations the text lists. */
size_t starter_write(const char *folder, struct buffer *text, struct diag *diag);
