/* Prints diagnostics and messages in the user's language. Colour appears only on a terminal. */
#pragma once

#include "app/cli/progress.h"
#include "base/util/diag.h"

#include <stdio.h>

/* Prints each diagnostic to standard error and empties `diag`. Under GitHub Actions each also goes to
 * `annotations` as a workflow command. Returns the exit status that they call for. */
int terminal_report(struct diag *diag, FILE *annotations);

/* A message's words in the user's language, as they are. */
const char *terminal_words(struct arena *arena, const char *message);

/* The same, with spaces after them to fill so many columns. */
const char *terminal_column(struct arena *arena, const char *message, int width);

/* Prints a message and a line break, with any control character in it made visible. */
void terminal_print(FILE *stream, const char *message);

/* The same, for a new message and standard output. */
void terminal_line(const char *format, ...) PRINTF_LIKE(1);

/* Prints JSON to standard output. */
void terminal_json(const json_t *json);
