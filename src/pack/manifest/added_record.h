/* The record of the zips and videos that were added in a folder, and of the files that were made from them.
 * It is a ledger in a hidden file of that folder. With it, `add` replaces only a file that it wrote and that
 * nobody has changed since, and a build sees that a zip or a video is newer than its pictures. Without it, no
 * file is replaced. */
#pragma once

#include "base/util/diag.h"
#include "base/util/ledger.h"

#define ADDED_RECORD LEDGER_FOLDER "-added"

void added_record_read(struct host *host, const char *folder, struct ledger *record);

/* Adds to `fresh` the lines of `old` for every path that it lacks. */
void added_record_carry_over(struct ledger *fresh, const struct ledger *old);

/* malloc'ed: the pattern for the files that a build cannot read and that `add` can. */
char *added_record_pattern(void);

/* Warns of each such file that nobody has added, or that has changed since. `labels` are relative to `root`.
 */
void added_record_check(struct host *host, const char *root, const struct strings *labels,
                        const struct place *place, struct diag *diag);
