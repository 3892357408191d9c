/* Writes a lossless APNG that loops, frame by frame. Only the latest frame is held as pixels. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/image.h"

/* Starts zeroed. */
struct apng {
    struct buffer chunks; /* of the frames so far */
    struct image latest;
    size_t delay_at;   /* where in `chunks` the latest frame's control starts */
    uint64_t delay_us; /* of the latest frame */
    uint32_t frame_count;
};

/* Every frame has the size of the first. A frame that equals the one before only lengthens it. Delays are
 * at least 11 ms, as readers take less for 100 ms. */
void apng_add(struct apng *apng, const struct image *frame, uint32_t delay_us);

/* The same for a frame of a video, less the noise that nobody sees and that would double the file: faint
 * pixels are cleared, and each channel is rounded by up to 2 of 255. */
void apng_add_video(struct apng *apng, const struct image *frame, uint32_t delay_us);

/* Appends the file, which needs at least one frame, and frees the writer. */
void apng_finish(struct apng *apng, struct buffer *out);

/* For a writer that is not finished. */
void apng_free(struct apng *apng);
