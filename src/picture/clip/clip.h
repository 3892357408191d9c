/* A source's frames at one size: fitted, resized and flipped. Each is made once. */
#pragma once

#include "picture/clip/playlist.h"

struct clip;

struct clip_plan {
    int width, height;
    enum fit fit;
    const int *frames; /* of the source, in any order; they may repeat */
    int count;         /* at least 1 */
};

/* The reader must outlive the clip, and takes its errors. */
struct clip *clip_new(struct reader *reader, enum filter filter, enum flip flip);

/* For each step, the lowest frame of the playlist that has the same pixels. malloc'ed; NULL after an error.
 * `likely` may be NULL. Otherwise it is the plan for the case that no two frames are equal: its frames are
 * made on the way, which spares clip_visit a second decode. */
int *clip_find_duplicates(struct clip *clip, const struct playlist *playlist, const struct clip_plan *likely);

/* Calls `take` once for each of the plan's frames, lowest first, with a view that lasts for the call. Frames
 * that take up to 16 MiB in all are kept, and serve a later visit at that size. The pixels never depend on
 * earlier calls. */
bool clip_visit(struct clip *clip, const struct clip_plan *plan,
                void (*take)(void *context, int frame, const struct image *image), void *context);

/* Accepts NULL. */
void clip_free(struct clip *clip);
