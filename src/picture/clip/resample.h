/* Resizes a run of frames, and redoes only the part that each one changes. */
#pragma once

#include "picture/codec/reader.h"
#include "picture/kernels/kernels.h"

struct resampler;

/* Resizes the `crop` of each frame. With `kernels` it is Lanczos on premultiplied alpha; with NULL, nearest.
 */
struct resampler *resampler_new(struct rect crop, int width, int height, const struct kernels *kernels);

/* Frames come as one reader gave them, with none left out. The result is valid until the next call. */
const struct image *resampler_run(struct resampler *resampler, const struct frame *frame);

/* Accepts NULL. */
void resampler_free(struct resampler *resampler);
