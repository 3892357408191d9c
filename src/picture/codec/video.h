/* The ffmpeg command that turns a video into an APNG, with every frame and its transparency. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/text.h"

/* Taller videos are scaled down to this, the height of a page. */
#define VIDEO_MOST_HEIGHT 256

/* Releases of ffmpeg differ, so there may be several commands to try in turn, from `attempt` 0. Adds the
 * words of one, "ffmpeg" first, or returns false if none is left. `video` is the file's contents. */
bool video_command(struct bytes video, const char *input, const char *output, int attempt,
                   struct strings *words);
