/* Crops a source to what its frames show. */
#pragma once

#include "picture/clip/playlist.h"

/* Widens `ink` to hold all that the playlist's frames show. False after an error. */
bool trim_measure(struct reader *reader, const struct playlist *playlist, struct rect *ink);

/* For `trim: auto`: the ink with as much margin as keeps the art from growing more than twice, or past 30
 * units wide. `whole` is the frame that holds it. */
struct rect trim_moderate(struct rect ink, struct rect whole, const struct sheet_spec *sheet);

/* Takes over a reader, and returns one of that part of each frame. */
struct reader *trim_apply(struct reader *whole, struct rect part);
