/* Crops a source to what its frames show. */
#pragma once

#include "picture/clip/playlist.h"

/* Widens `ink` to hold all that the playlist's frames show. False after an error. */
bool trim_measure(struct reader *reader, const struct playlist *playlist, struct rect *ink);

/* Takes over a reader, and returns one of that part of each frame. */
struct reader *trim_apply(struct reader *whole, struct rect part);
