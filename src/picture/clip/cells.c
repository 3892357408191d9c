#include "picture/clip/cells.h"

#include "picture/clip/clip.h"

struct painting {
    const struct cell *next, *end;
};

static int by_frame(const void *a, const void *b) {
    return ((const struct cell *)a)->frame - ((const struct cell *)b)->frame;
}

static void paint(void *context, int frame, const struct image *image) {
    struct painting *painting = context;
    for (; painting->next < painting->end && painting->next->frame == frame; painting->next++)
        image_paste(&painting->next->view, 0, 0, image);
}

bool cells_paint(const struct cell *cells, int count, struct reader *reader, const struct sheet_spec *spec,
                 enum fit fit) {
    struct cell *sorted = mem_copy(cells, (size_t)count * sizeof *cells);
    qsort(sorted, (size_t)count, sizeof *sorted, by_frame);
    int *frames = mem_alloc((size_t)count, sizeof *frames);
    for (int i = 0; i < count; i++)
        frames[i] = cells[i].frame;
    struct clip *clip = clip_new(reader, spec->filter, spec->flip);
    struct clip_plan plan = {cells[0].view.width, cells[0].view.height, fit, frames, count};
    bool ok = clip_visit(clip, &plan, paint, &(struct painting){sorted, sorted + count});
    clip_free(clip);
    free(frames);
    free(sorted);
    return ok;
}
