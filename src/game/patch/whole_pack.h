/* What `packgen patch` does to a finished pack. Errors name no file but those within the pack. */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"
#include "base/util/text.h"

/* Adds to and replaces in `files`, and adds a sentence on what each release gets to `notes`. A pack that
 * plays already stays as it is. */
bool patch_whole_pack(struct fileset *files, struct strings *notes, struct diag *diag);
