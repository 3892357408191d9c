/* Clears a flat background where it joins the border. */
#pragma once

#include "picture/clip/playlist.h"

/* Takes over a reader, and returns one whose frames lack what a `background` setting clears from the
 * playlist's frames. Warns where the setting does less than its user may expect. NULL after an error. */
struct reader *background_apply(struct reader *opaque, const struct playlist *playlist, int setting);

/* The setting that would clear the whole source's background without harm: BACKGROUND_AUTO, or
 * BACKGROUND_WHITE if the art touches a white border, or else 0. */
int background_advise(struct reader *reader);
