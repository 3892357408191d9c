/* Expands the list of entries into animations: one for each state, and for each file that a pattern finds. */
#pragma once

#include "pack/manifest/manifest.h"

/* Over all animations and states of a manifest. */
#define MOST_FRAMES_IN_ALL 2000000

/* Adds the animations that are free of faults to the manifest, and reports the others. */
void entries_read(struct manifest *manifest, const struct node *list, struct diag *diag);
