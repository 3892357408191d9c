/* Warns of settings that are valid but probably not what was meant. */
#pragma once

#include "pack/manifest/spec.h"

/* Once for each value typed, however many animations inherit it. */
void warnings_report(const struct animation_spec *animations, size_t count, struct diag *diag);
