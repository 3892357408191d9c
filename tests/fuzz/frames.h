/* Checks that hold for a reader of any format. */
#pragma once

#include "picture/codec/reader.h"

#define FRAMES_SETTINGS_SIZE 32

/* Whether the file is an image within the limits, yet too large to decode quickly. */
bool frames_are_slow(struct bytes file);

/* Frames read in a skipping order must be those of a plain read, and a sheet made from them must be one that
 * the shader can play. `open` gives a fresh reader of `source` each time. */
void frames_check(struct reader *(*open)(const void *source, struct diag *diag), const void *source,
                  struct bytes settings);

/* The same for an image file. */
void frames_check_file(struct bytes file, struct bytes settings);
