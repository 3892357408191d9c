/* Turns a film into the bytes of a file, added to `out`. Each returns false if its library fails. */
#pragma once

#include "base/util/buffer.h"
#include "film.h"

typedef bool encoder(struct buffer *out, const struct film *film);

/* Animations that loop for ever. */
encoder encode_gif, encode_webp, encode_apng;

/* A GIF with a full palette that stores only what changes, for a film whose silhouette never does. */
encoder encode_backed_gif;

/* The film's whole sheet as one picture. JPEG has no transparency, so it gets a sky behind it. */
encoder encode_png, encode_jpeg;
