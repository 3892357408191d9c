#include "picture/clip/pixel_art.h"

#include "base/util/numbers.h"
#include "picture/codec/palette.h"

#include <stdlib.h>
#include <string.h>

#define MOST_COLORS 64

static void note_edge(struct pixel_art *art, int axis, int position) {
    if (!art->first_edge[axis])
        art->first_edge[axis] = position;
    art->block = (int)common_divisor((uint64_t)abs(position - art->first_edge[axis]), (uint64_t)art->block);
}

static bool blocks_too_small(const struct pixel_art *art) {
    return art->block && art->block < art->least_block;
}

bool pixel_art_allows(struct pixel_art *art, const struct image *frame) {
    for (int y = 0; y < frame->height && art->block != 1 && !blocks_too_small(art); y++) {
        const union pixel *row = image_row(frame, y);
        if (y > 0 && memcmp(row, image_row(frame, y - 1), (size_t)frame->width * sizeof *row) == 0)
            continue;
        if (y > 0)
            note_edge(art, 1, y);
        for (int x = 1; x < frame->width; x++)
            if (row[x].word != row[x - 1].word)
                note_edge(art, 0, x);
    }
    if (art->least_block == 1 && !art->many_colors) {
        struct palette palette;
        art->many_colors = !palette_collect(&palette, frame, MOST_COLORS);
    }
    return !blocks_too_small(art) && !(art->block == 1 && art->many_colors);
}
