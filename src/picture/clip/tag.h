/* The source that `text` names: one frame with its letters on a plate. */
#pragma once

#include "picture/clip/options.h"
#include "picture/codec/reader.h"

/* `typeface` holds that file, if the spec names one. NULL after an error, which carries the key at fault. */
struct reader *tag_open(const struct tag_spec *spec, struct bytes typeface, struct diag *diag);
