/* Plans `pages: auto`: every frame at full size in the fewest glyphs, cut into tiles where that saves any. */
#pragma once

#include "picture/sheet/timeline_plan.h"

/* Completes a plan that was started. Past the limit on glyphs it shrinks the frames, and then thins the
 * selection. The plan holds for a visit of all the playlist's frames. */
bool tiles_plan(struct timeline_plan *plan, struct selection *selection, struct clip *clip,
                const struct sheet_spec *spec, struct diag *diag);
