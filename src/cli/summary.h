/* The few lines that end a build: what was made, what was given up, and the next step. */
#pragma once

#include "build/build.h"

void summary_print(const struct build *build, const char *folder, double seconds);
