/* The steps of an animation once `order`, `fps` or `delay`, `start` and `end`, `max_fps` and `play` are
 * applied, in that order. */
#pragma once

#include "picture/clip/options.h"
#include "picture/codec/reader.h"

struct step {
    int frame; /* of the source */
    uint32_t delay_us;
    int64_t start_us;
};

struct playlist {
    struct step *steps;
    int count; /* at least 1, and less than twice the limit on frames */
    int64_t loop_us;
};

/* An error carries the key at fault. Free the playlist whatever the result. */
bool playlist_make(struct playlist *playlist, const struct outline *outline, const struct edit_spec *edit,
                   struct diag *diag);

/* How far through the loop a step starts, from 0 to 1. */
static inline double playlist_start_of(const struct playlist *playlist, int step) {
    return (double)playlist->steps[step].start_us / (double)playlist->loop_us;
}

/* The step that plays at `part / whole` of the way through the loop. */
int playlist_step_at(const struct playlist *playlist, int part, int whole);

/* For each frame of the source, whether it plays. malloc'ed. */
bool *playlist_used_frames(const struct playlist *playlist, const struct outline *outline);

void playlist_free(struct playlist *playlist);
