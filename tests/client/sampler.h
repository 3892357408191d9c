/* A small pack with an animation of every kind, for the tests that hold in all modes. */
#pragma once

#include "client/bench.h"

enum { SAMPLE_LEGACY, SAMPLE_GRID, SAMPLE_TIMELINE, SAMPLE_PAGES, SAMPLE_COUNT };

struct sample {
    const char *name;
    const struct clip *clip;
    union pixel color;         /* its marker colour, or white */
    double width;              /* in GUI units */
    double ticks;              /* a moment past the first frame */
    const struct image *frame; /* what it shows then */
};

/* Adds them to the manifest, and returns SAMPLE_COUNT of them. `plain` picks clip_new_plain for the frames.
 */
const struct sample *sampler_add(struct bench *bench, bool plain);

/* Each shows its first frame at tick 0, and its later frame at its moment. */
void expect_sampler_plays(struct bench *bench, const struct sample *samples);

/* The text, which is the sample's, stands still. A grid shows its first frame. A timeline chooses its frame,
 * and shows it on its last page alone. */
void expect_sample_still(struct bench *bench, const struct run *text, const struct sample *sample);
