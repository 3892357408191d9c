/* Sprites: an animated texture of the `gui` atlas, which the client plays by itself, a tick at a time. */
#pragma once

#include "picture/clip/playlist.h"
#include "picture/sheet/sheet.h"

/* Completes a sheet that has the facts of its source. */
bool sprite_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                 const struct playlist *playlist);
