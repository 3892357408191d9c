/* Turns a video into an APNG with ffmpeg. */
#pragma once

#include "base/util/diag.h"
#include "base/util/host.h"

/* malloc'ed: where a video's APNG goes, which is beside it, with the ending .apng. */
char *video_apng_path(const char *video);

/* Writes `apng` whole or not at all. Both files must be on the disk, where ffmpeg can reach them. Returns 0,
 * ENOENT if there is no ffmpeg, or another errno value. The error names no file. */
int video_convert(struct host *host, const char *video, const char *apng, struct diag *diag);
