/* Plain values for the parts of a pack that a target does not fuzz. */
#pragma once

#include "pack/output/pack.h"

extern const struct pack_spec sample_pack_spec;

/* One page of 16x16. Its files are empty. */
extern const struct sheet sample_sheet;

extern const struct characters sample_characters;

struct animation_spec sample_animation(const char *id);

/* Writes the plugin folders and the report, and checks that all YAML and JSON among them parses. */
void sample_check_outputs(struct pack *pack);
