/* Expands the list of entries into animations: one for each state, and for each file that a glob matches. */
#pragma once

#include "manifest/manifest.h"
#include "manifest/settings.h"

/* Adds the animations that are free of faults to the manifest, and reports the others. */
void entries_read(struct manifest *manifest, const struct node *list, const struct settings *defaults,
                  struct diag *diag);
