/* Which files of someone's pack may go into a zip that every player downloads. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/text.h"

#include <jansson.h>

/* Whether a file's name says that it holds a licence or credits. */
bool public_is_credit(const char *name);

/* Adds to `chosen` what a client reads of a pack, and its licences and credits; and the other paths to
 * `left_out`. `meta` is its pack.mcmeta, or NULL. The bytes are borrowed. */
void public_files_choose(struct fileset *chosen, const struct fileset *pack, const json_t *meta,
                         struct strings *left_out);

/* A malloc'ed message that names the first of those files or their folders, and counts them all. */
char *public_files_note(const struct strings *left_out);
