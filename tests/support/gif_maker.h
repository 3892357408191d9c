/* Writes GIFs into memory with giflib's encoder. Anything that it refuses fails the test. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/image.h"

/* Up to 256 colours, whose alpha is ignored. Black pads it to a power of two. A count of 0 means none. */
struct gif_palette {
    const union pixel *colors;
    int count;
};

/* What happens to a frame's rectangle once it has been shown. The values are the format's own. */
enum gif_disposal { GIF_UNSPECIFIED, GIF_KEEP, GIF_CLEAR, GIF_RESTORE };

struct gif_frame {
    struct rect rect;       /* may reach past the screen; all zero means the whole screen */
    const uint8_t *indexes; /* the rectangle's rows from the top, whether interlaced or not */
    struct gif_palette palette;
    int centiseconds;
    enum gif_disposal disposal;
    bool has_transparent;
    uint8_t transparent; /* an index */
    bool interlaced;
};

struct gif_maker;

/* Starts a looping GIF at the end of `out`, which must outlive the maker. */
struct gif_maker *gif_maker_begin(struct buffer *out, int width, int height, struct gif_palette global);

void gif_maker_add(struct gif_maker *maker, const struct gif_frame *frame);

/* Adds a frame that decodes to exactly `image`, if every frame is added this way. The image has the screen's
 * size and at most 255 colours. A pixel is transparent at alpha 0, and otherwise opaque. */
void gif_maker_add_image(struct gif_maker *maker, const struct image *image, int centiseconds);

/* Writes the trailer and frees the maker. */
void gif_maker_end(struct gif_maker *maker);
