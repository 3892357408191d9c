/* Turns a still into a loop. Its first frame is the still itself, and the picture grows by as much as the
 * movement needs. */
#pragma once

#include "picture/clip/options.h"
#include "picture/codec/reader.h"

/* A reader of that loop for one frame of `source`, which must outlive it. `effects` has a bit
 * for each enum effect_kind. The sheet's spec tells how much detail is worth making. NULL after an error. */
struct reader *effect_open(struct reader *source, int frame, unsigned effects,
                           const struct sheet_spec *sheet);
