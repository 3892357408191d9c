/* Prints diagnostics and lines of text. Colour appears only on a terminal. */
#pragma once

#include "app/cli/progress.h"
#include "base/util/diag.h"

#include <stdio.h>

/* Prints each diagnostic to standard error and empties `diag`. Under GitHub Actions each also goes to
 * `annotations` as a workflow command. Returns the exit status that they call for. */
int terminal_report(struct diag *diag, FILE *annotations);

/* Prints a line to standard output with any control character in it made visible. */
void terminal_line(const char *format, ...) PRINTF_LIKE(1);
