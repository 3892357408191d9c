/* A key under `defaults` can give hundreds of pictures the same warning. */
#pragma once

#include "base/util/diag.h"

/* Replaces the warnings that advise a colour for `background` with one that lists the pictures, and likewise
 * those that advise `false`. */
void joined_warnings_apply(struct diag *diag);
