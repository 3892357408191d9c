/* The ffmpeg command that turns a video into an APNG, with its pace, its shape and its transparency. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/text.h"

/* Taller videos are scaled down to this, which is the full size of an emoji with a `height` of 32. */
#define VIDEO_MOST_HEIGHT 128

/* Adds "ffmpeg" and the words that make it read `input` and no other file. `decoder` may be empty. */
void video_input(const char *input, const char *decoder, struct strings *words);

/* Releases of ffmpeg differ, so there may be several commands to try in turn, from `attempt` 0. Adds the
 * words of one, up to the name of its output, or returns false if none is left. `video` is the contents of
 * `input`. The last frame gets the delay of the one before it. */
bool video_command(struct bytes video, const char *input, int attempt, struct strings *words);

/* Whether it is a still AVIF with transparency, which ffmpeg reads from its release 7 on. */
bool video_is_clear_still(struct bytes video);

/* Whether it is an AVIF made of tiles, of which ffmpeg gives only the first. */
bool video_is_tiled(struct bytes video);
