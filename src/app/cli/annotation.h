/* Diagnostics as workflow commands, which GitHub shows beside the lines that they are about. */
#pragma once

#include "base/util/diag.h"

#include <stdio.h>

/* Prints nothing unless the process runs under GitHub Actions. */
void annotation_print(const struct diagnostic *item, FILE *stream);
