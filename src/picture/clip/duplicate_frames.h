/* Finds the frames of a source that are equal. */
#pragma once

#include "base/util/strmap.h"
#include "picture/codec/reader.h"

/* The frames seen so far, by their pixels. Starts zeroed. */
struct frame_index {
    struct strmap numbers;
    uint64_t *row_hashes; /* of the latest */
};

/* Returns the number of the first frame that had these pixels, which may be `number` itself. Frames come as
 * one reader gave them, with none left out. */
int frame_index_add(struct frame_index *index, const struct frame *frame, int number);

void frame_index_free(struct frame_index *index);
