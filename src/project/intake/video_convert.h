/* Turns a video into an APNG with ffmpeg. */
#pragma once

#include "base/util/diag.h"
#include "base/util/host.h"

/* malloc'ed: where a video's APNG goes, which is beside it, with the ending .apng. */
char *video_apng_path(const char *video);

/* Appends the APNG to `apng`. The video must be on the disk, where ffmpeg can reach it, in a folder that
 * takes a draft. Returns 0, ENOENT if there is no ffmpeg that reads such a file, or another errno value. The
 * error names no file. */
int video_convert(struct host *host, const char *video, struct buffer *apng, struct diag *diag);
