/* Says what a file is when it is not an image that packgen reads. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/diag.h"

/* A message with the kind of file and the remedy, if the name or the first bytes tell of a kind that people
 * keep pictures in. Else NULL. */
const char *foreign_name(const char *path, struct bytes bytes);

/* Adds an error with the cause and the remedy. */
void foreign_explain(struct bytes bytes, struct diag *diag);
