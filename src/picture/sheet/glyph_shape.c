#include "picture/sheet/glyph_shape.h"

#include "base/util/numbers.h"

#include <math.h>
#include <stdlib.h>

#define MOST_TEXELS_TO_A_UNIT 4 /* a screen pixel each at GUI scale 4 */
#define MOST_STILL_TEXELS 9000  /* about a seventh of a glyph; a larger picture gets a coarser still */
#define WIDEST_STILL 240
#define TALLEST_STILL 200

int glyph_advance(int inked_width, int texel_height, int provider_height) {
    /* In single precision, as the client computes it. */
    float scale = (float)provider_height / (float)texel_height;
    return (int)(0.5 + (double)((float)inked_width * scale)) + 1;
}

/* The first row holds marks, and the last the header. */
int glyph_shape_room(const struct glyph_shape *shape) {
    return (shape->width - shape->box_width) * (shape->box_height - 1) +
           shape->width * (shape->height - 1 - shape->box_height);
}

static double width_of(const struct picture_shape *picture) {
    return (double)picture->frame_width * picture->height / picture->frame_height;
}

/* The GUI units to a texel that the still should have. It is one over a whole number wherever there is room,
 * as that gives the picture's size exactly. */
static double wanted_scale(const struct picture_shape *picture) {
    double width = width_of(picture), height = picture->height;
    double least =
        fmax(sqrt(width * height / MOST_STILL_TEXELS), fmax(width / WIDEST_STILL, height / TALLEST_STILL));
    /* Texels of more than a unit reach only some advances, so the picture's width must be one of those. */
    if (least > 1)
        return width > least ? width / floor(width / least) : least;
    int exact = picture->frame_height /
                (int)common_divisor((uint64_t)picture->frame_height, (uint64_t)picture->height);
    if (picture->is_dense && exact == 1)
        exact = MOST_TEXELS_TO_A_UNIT;
    return 1 / fmin(min_int(exact, MOST_TEXELS_TO_A_UNIT), floor(1 / least));
}

/* Fills in all but the width. Returns how badly the still would match the picture: 0 if it does. */
static int try_height(struct glyph_shape *shape, const struct picture_shape *picture, double wanted,
                      int height) {
    int provider_height = max_int((int)lround(height * wanted), max_int(picture->height, 1));
    double width = width_of(picture) * height / provider_height;
    int still_width = max_int((int)lround(width), 1);
    while (still_width > 1 && glyph_advance(still_width, height, provider_height) > picture->advance)
        still_width--;
    while (glyph_advance(still_width, height, provider_height) < picture->advance)
        still_width++;
    *shape = (struct glyph_shape){.height = height,
                                  .still_width = still_width,
                                  .still_height =
                                      max_int(scale_rounded(picture->height, height, provider_height), 1),
                                  .box_width = max_int(still_width, (int)ceil(width)),
                                  .box_height = divide_up(picture->height * height, provider_height),
                                  .provider_height = provider_height};
    return wanted <= 1 ? provider_height * lround(1 / wanted) != height
                       : glyph_advance(still_width, height, provider_height) - picture->advance;
}

/* The lowest that has the room, or else the highest. No height if none matches well enough. */
static struct glyph_shape search(const struct picture_shape *picture, int words, int least_width,
                                 int allowed_error) {
    double wanted = wanted_scale(picture);
    struct glyph_shape best = {0}, shape;
    for (int height = 3; height <= LARGEST_GLYPH && (!best.height || glyph_shape_room(&best) < words);
         height++) {
        int error = try_height(&shape, picture, wanted, height);
        shape.width = LARGEST_GLYPH;
        if (error <= allowed_error && shape.box_height < height && shape.box_width < shape.width)
            best = shape;
    }
    if (best.height && glyph_shape_room(&best) >= words) {
        int needed = divide_up(words + best.box_width * (best.box_height - 1), best.height - 2);
        best.width = max_int(max_int(needed, least_width), best.box_width + 1);
    }
    return best;
}

struct glyph_shape glyph_shape_for(const struct picture_shape *picture, int words, int least_width) {
    /* An odd picture may match only at a few low heights, which would leave it little room. */
    const int high_enough = LARGEST_GLYPH * 3 / 4;
    for (int allowed_error = 0;; allowed_error++) {
        struct glyph_shape shape = search(picture, words, least_width, allowed_error);
        if (shape.height >= high_enough || (shape.height && glyph_shape_room(&shape) >= words))
            return shape;
    }
}
