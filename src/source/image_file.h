/* Reads an image file's bytes, within the limit. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"

/* Replaces the buffer's contents. The error names no file. */
bool image_file_read(const char *path, struct buffer *contents, struct diag *diag);
