/* Turns one animation's settings, inheritance done, into a spec: the mode, the defaults, and the checks
 * that involve several keys. */
#pragma once

#include "pack/manifest/settings.h"

/* Sets the mode and everything else that needs no name and no file. Removes inherited keys that the mode or
 * the source cannot honour. The spec points at the settings. False after an error. */
bool animation_configure(struct animation_spec *spec, struct settings *settings, struct arena *arena,
                         struct diag *diag);
