/* What is downloaded may go on a server. From then on its characters stay in every lock file that the studio
 * holds for the project, whatever is undone, discarded or opened in its place. */
#pragma once

#include "studio/session/project.h"

/* The lock file `text` with the released characters of `from` added, in the arena. It is `text` itself if
 * there is nothing to add, or if either is damaged. A merge conflict in it stays one. With `only_related`, a
 * file that has no emoji in common with `from` is taken for another project's, and gets nothing. */
struct bytes released_keep(struct arena *arena, struct bytes text, struct bytes from, bool only_related);

/* Makes `text` the project's lock file, with every emoji that it has in the pack noted as released. `ids` is
 * as for project_set_lock. */
void released_note(struct project *project, struct bytes text, json_t *ids);

/* `relative` is the lock file of another project. If that is a copy of this one, what it has released is kept
 * here too; see lock_heed_relative. Returns whether the project's lock file changed. */
bool released_heed(struct project *project, struct bytes relative);
