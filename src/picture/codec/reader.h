/* Yields an animation's frames, each composed onto the full canvas as a browser shows it. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/diag.h"
#include "base/util/image.h"

#define DEFAULT_DELAY_US 100000

/* What is known without decoding pixels, so that a sheet can be planned first. Within the limits. */
struct outline {
    int width, height;
    int frame_count;        /* at least 1 */
    uint32_t *delays_us;    /* one a frame, never 0 */
    int speed, tier;        /* of a classic grid sheet; else 0 */
    bool untimed;           /* its frames have no times of their own, and `delays_us` holds the default */
    int unit;               /* of drawn text: its texels to a unit of the game's text; else 0 */
    bool starts_with_still; /* its first frame is the one to show where it cannot play */
};

struct frame {
    struct image image;  /* a view, valid until the next read */
    struct rect changed; /* holds every pixel that differs from the read before; at first, from transparent */
    bool premultiplied;  /* it is so already, as every pixel is opaque or all zero */
};

/* The parts of a drawn text, for effects that move each letter by itself. */
struct letters {
    const int *starts; /* the first column of each */
    int count;
    struct image plate; /* the frame without them */
};

/* Each kind of reader starts with this. */
struct reader {
    struct outline outline;
    struct diag *diag; /* takes its errors and warnings, which name no file */
    bool (*read)(struct reader *reader, int index, struct frame *frame);
    void (*release)(struct reader *reader); /* frees what the reader holds, not the reader */
    /* Widens `known` to what any frame shows, faster than reading them all. NULL if the format cannot. */
    struct rect (*measure_ink)(struct reader *reader, struct rect known);
    const struct letters *letters; /* of drawn text; else NULL */
};

/* Picks the format by content and scans the outline. NULL with the cause in `diag`.
 * `bytes` and `diag` must outlive the reader. */
struct reader *reader_open(struct bytes bytes, struct diag *diag);

/* Any frame can be read at any time. Going forward does only the work that shows; going back starts over.
 * False on a fault. */
bool reader_read(struct reader *reader, int index, struct frame *frame);

/* Reads a frame into an image that the caller frees. */
bool reader_copy_frame(struct reader *reader, int index, struct image *image);

/* Accepts NULL. */
void reader_close(struct reader *reader);

/* Decodes a file's first frame into an image that the caller frees. */
bool reader_first_frame(struct bytes bytes, struct image *image, struct diag *diag);
