/* Gives each message of a build to the part and the key at which the user will look for it.
 *
 * A build blames the later of two entries that clash, and the key that it was checking. The user looks at the
 * field that was just edited, so an error that an edit brings about is moved there, and stays while it lasts.
 */
#pragma once

#include "studio/session/parts.h"

/* The edit that made a version. */
struct cause {
    const json_t *ids, *keys; /* lists; NULL if no edit did */
    const struct parts *parts_before;
    const json_t *blame_before;
};

struct problems {
    struct parts *parts;
    const char *folder; /* of the manifest, which messages leave out */
    struct cause cause;
    const json_t *known; /* the version's `blame` */
    json_t *blame;       /* for each error, [part, key] */
    size_t errors;
    struct strmap edited, told;
};

/* The caller sets the first four fields. */
void problems_start(struct problems *problems);

/* Sets `problems`, `picture_warnings` and `faulty` of the parts. */
void problems_add(struct problems *problems, const struct diag *diag);

/* Tells each emoji that has no animation and no error why. Frees all but `blame`. */
void problems_finish(struct problems *problems);
