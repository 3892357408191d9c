/* Where a project's text comes from when no edit makes it: the disk, a draft, the demo or another's zip. */
#pragma once

#include "base/util/fileset.h"
#include "studio/requests/exchange.h"

/* Opens a manifest or a folder, or for NULL a project with no place, with any unsaved work on it. */
bool opening_load(const struct draft_options *options, const char *typed, struct project *project,
                  struct draft **draft, struct diag *diag);

/* Takes up what has changed in the manifest and the lock file on disk, unless that would lose unsaved work.
 * Returns whether the project changed. */
bool opening_catch_up(struct exchange *exchange);

/* Makes what is on disk the project's next step. */
bool opening_revert(struct exchange *exchange, const char *action);

/* Goes on with a project of these files, of which `manifest` is one. They fill a blank project. Otherwise the
 * new one has no place: it is the next step of a project that has none either, and never touches one that
 * has.
 */
bool opening_adopt(struct exchange *exchange, const struct fileset *files, const char *manifest,
                   const char *action);

/* A folder that the user typed into the body's `folder`, in the exchange's arena. NULL if it is blank. */
const char *opening_typed_folder(struct exchange *exchange);
