#include "picture/clip/duplicate_frames.h"

#include "picture/kernels/kernels.h"

#include <inttypes.h>
#include <stdio.h>

/* A frame's hash is the hash of its rows' hashes, so only the rows that changed are read again. */
int frame_index_add(struct frame_index *index, const struct frame *frame, int number) {
    const struct image *image = &frame->image;
    const struct kernels *kernels = kernels_best();
    struct rect changed = index->row_hashes ? frame->changed : image_bounds(image);
    if (!index->row_hashes)
        index->row_hashes = mem_alloc((size_t)image->height, sizeof *index->row_hashes);
    for (int y = changed.y; y < changed.y + changed.height; y++)
        index->row_hashes[y] = kernels->hash(image_row(image, y), (size_t)image->width * sizeof(union pixel));
    char key[17];
    snprintf(key, sizeof key, "%" PRIx64,
             kernels->hash(index->row_hashes, (size_t)image->height * sizeof *index->row_hashes));
    size_t first = (size_t)number;
    if (!strmap_get(&index->numbers, key, &first))
        strmap_put(&index->numbers, key, first);
    return (int)first;
}

void frame_index_free(struct frame_index *index) {
    strmap_free(&index->numbers);
    free(index->row_hashes);
}
