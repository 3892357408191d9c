/* What a new value of one key means for a part's other keys. */
#pragma once

#include "studio/requests/editor.h"

struct change {
    enum key key;
    const json_t *typed;
    const struct field *value; /* NULL to remove the key */
    const char *text;          /* of the value */
};

/* Whether the request sets this key itself. */
bool consequences_is_requested(const struct editor *editor, enum key key);

/* What to type for a key that is `false` and is to be so no longer: the value from before, or else the usual
 * one. The editor's version owns it. */
const json_t *consequences_switch_on(struct editor *editor, const struct part *part, enum key key);

/* Puts aside what a new mode cannot honour, and keeps lists of frames and delays in step with the cut and the
 * order. Keys that the same request sets are left alone. Returns whether it has made the change itself too.
 */
bool consequences_apply(struct editor *editor, const struct part *part, const struct change *change);
