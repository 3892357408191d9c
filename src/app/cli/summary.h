/* The few lines that end a build: what was made, what was given up, and the next step. */
#pragma once

#include "pack/pipeline/build.h"

/* What was built, what has changed and what was given up. */
void summary_print_result(const struct build *build, const char *folder, double seconds);

/* The same, then the next steps. */
void summary_print(const struct build *build, const char *folder, double seconds);
