/* Clears a flat background where it joins the border. */
#pragma once

#include "picture/clip/playlist.h"

/* Turns a `background` setting into the BACKGROUND_COLOUR to clear from the playlist's frames, or 0 for none.
 * Warns where the setting does less than its user may expect. False after an error. */
bool background_choose(struct reader *reader, const struct playlist *playlist, int setting, int *colour);

/* Takes over a reader, and returns one whose frames lack that BACKGROUND_COLOUR. */
struct reader *background_clear(struct reader *opaque, int colour);

/* Whether `background: auto` would clear anything from the whole source. */
bool background_would_help(struct reader *reader);
