/* `delay` may list one time for each step of `order`. These keep each frame's time with that frame. */
#pragma once

#include "studio/requests/consequences.h"

/* Rewrites a list of delays for the part's new order, or with NULL for the source's own order. The time of a
 * frame that leaves the order is put aside until the frame returns. */
void delays_follow_order(struct editor *editor, const struct part *part, const struct value *order);

/* Forgets the times that were put aside, once the user has typed others or the frames are others. */
void delays_forget(struct editor *editor, const struct part *part);
