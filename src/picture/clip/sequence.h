/* A reader whose frames are files, held in memory one at a time. */
#pragma once

#include "base/util/host.h"
#include "picture/codec/reader.h"

/* Frames of different sizes are centred on the largest. `paths` must outlive the reader. Messages name the
 * file. NULL after an error. */
struct reader *sequence_open(struct host *host, const char *const *paths, size_t count, struct diag *diag);
