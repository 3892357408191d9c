/* Finds animations that share an id, a keyword or a character. */
#pragma once

#include "pack/manifest/spec.h"

/* Reports each clash at the later animation. */
void clashes_report(const struct animation_spec *animations, size_t count, struct diag *diag);
