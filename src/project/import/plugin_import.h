/* Makes a project of the animations that Nexo, Oraxen or Emojy play by themselves. */
#pragma once

#include "project/import/import.h"
#include "project/import/plugin_animations.h"

/* `found` has at least one. Their characters are not kept, as those plugins give an animation one a frame. */
bool plugin_import(struct host *host, struct import *import, const struct plugin_animations *found,
                   struct diag *diag);
