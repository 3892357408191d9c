/* Says what a file is when it is not an image that packgen reads. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/diag.h"

/* Adds an error with the cause and the remedy. */
void foreign_explain(struct bytes bytes, struct diag *diag);
