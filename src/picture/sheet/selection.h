/* Which frames a timeline stores, and which of them each step shows. */
#pragma once

#include "picture/clip/playlist.h"
#include "picture/sheet/cell_order.h"

struct selection {
    const struct playlist *playlist;
    int source_frames;
    int *asked;       /* for each step, the playlist's frame */
    int *first_equal; /* for each step, the one frame that stands for all with the same pixels */
    struct cell_order order;
};

/* Starts with every frame kept, and no two taken to be equal. */
void selection_init(struct selection *selection, const struct playlist *playlist, int source_frames);

/* Notes which frames are equal, and keeps every frame again. */
void selection_match(struct selection *selection, const int *first_equal);

/* Keeps as many frames as `fits` allows, evenly in time; at least one. `fits` judges the selection as it is.
 */
void selection_thin_to_fit(struct selection *selection, bool (*fits)(void *context), void *context);

bool selection_shows_own_frame(const struct selection *selection, int step);

/* The source frames that the playlist asks for and no cell holds. */
int selection_dropped_frames(const struct selection *selection);

void selection_free(struct selection *selection);
