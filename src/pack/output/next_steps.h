/* What an admin does with a build's outputs, as lines of plain text. Results belong to the arena. */
#pragma once

#include "pack/output/outputs.h"

/* For one plugin, whose files are in the output `folder`; or, if that is NULL, already in the server's. */
const char *next_steps_for(struct arena *arena, const struct output *plugin, const struct pack *pack,
                           const char *folder);

/* The same for each plugin that the pack wants, or else for a server with none. */
const char *next_steps(struct arena *arena, const struct pack *pack, const char *folder);
