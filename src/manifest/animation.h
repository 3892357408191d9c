/* Turns one animation's settings, inheritance done, into a spec: the mode, the defaults, and the checks
 * that involve several keys. */
#pragma once

#include "manifest/settings.h"

/* Sets the mode and everything else that needs no name and no file. Removes inherited keys that the mode or
 * the source cannot honour. False after an error. */
bool animation_configure(struct animation_spec *spec, struct settings *settings, struct arena *arena,
                         struct diag *diag);

/* Gives a configured spec its name, and the id, keywords and permission that follow from it. False if
 * those pass a limit. */
bool animation_name(struct animation_spec *spec, const char *name, const struct settings *settings,
                    struct arena *arena, struct diag *diag);
