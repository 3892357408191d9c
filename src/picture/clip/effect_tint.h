/* The effects that change colours: shine, rainbow, and the glow of pulse. */
#pragma once

#include "base/util/image.h"

/* What is worked out once for a still. */
struct tint {
    struct rect ink; /* what shows of it */
    bool is_flat;    /* as in effect_motion.h */
    int body_tone;   /* of its main colour, such as a tag's plate */
    union pixel gleam;
};

struct tint tint_for(const struct image *still, struct rect ink, bool is_flat);

/* Paints the still, or a layer of it, in the colours of one frame onto an image of its size. */
void tint_paint(const struct tint *tint, unsigned effects, int frame, const struct image *from,
                const struct image *to);
