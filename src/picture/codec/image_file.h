/* Reads an image file's bytes, within the limit. */
#pragma once

#include "base/util/host.h"
#include "picture/codec/reader.h"

/* Replaces the buffer's contents. The error names no file. */
bool image_file_read(struct host *host, const char *path, struct buffer *contents, struct diag *diag);

/* The same, and then reader_open. The buffer must outlive the reader. NULL after an error. */
struct reader *image_file_open(struct host *host, const char *path, struct buffer *contents,
                               struct diag *diag);
