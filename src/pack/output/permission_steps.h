/* The LuckPerms commands that let players type the emoji. */
#pragma once

#include "pack/output/outputs.h"
#include "pack/output/step_list.h"

/* Adds a step with a command for each permission that the plugin asks for, if it asks for any. */
void permission_steps(struct next_steps *steps, const struct output *plugin, const struct pack *pack);
