/* The --speed and --tier options, which `add` and `sprite` share. */
#pragma once

#include "app/cli/arguments.h"
#include "pack/manifest/spec.h"

/* Sets those that were given. False, after printing why, if one is out of range. */
bool pace_parse(const struct arguments *arguments, const char *speed, const char *tier,
                struct sheet_spec *spec);
