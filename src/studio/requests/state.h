/* A session as the `State` of requests.md. Results are new references. */
#pragma once

#include "studio/requests/exchange.h"

/* By id, a hash of each part's own keys. */
json_t *state_marks(const struct parts *parts);

/* Sets `shown` of each part of the session's new view, and moves the revisions on. `before` may be NULL. */
void state_describe_parts(struct session *session, const struct view *before, bool is_new_version);

/* The number in a `revision` of this run and this project, else 0. `revision` may be NULL. */
size_t state_revision_number(const struct exchange *exchange, const char *revision);

/* With the parts that changed after a revision, or for 0 all of them. */
json_t *state_since(const struct exchange *exchange, size_t revision);
