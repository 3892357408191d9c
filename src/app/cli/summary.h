/* The few lines that end a build: what was made, what was given up, and the next step. */
#pragma once

#include "pack/output/next_steps.h"
#include "pack/pipeline/build.h"

/* Prints them after an empty line, and frees them. */
void summary_print_steps(struct next_steps *steps);

/* What was built, what has changed and what was given up. */
void summary_print_result(const struct build *build, const char *folder, double seconds);

/* The same, then the next steps. */
void summary_print(const struct build *build, const char *folder, double seconds, bool all_steps);
