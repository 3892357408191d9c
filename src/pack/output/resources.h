/* Puts together a resource pack: the whole one for the zip, or the part that a plugin merges. */
#pragma once

#include "pack/output/pack.h"

/* Everything in the zip, on top of the base pack. */
void resources_write_whole(struct fileset *files, const struct pack *pack);

/* pack.mcmeta, the shaders and the stills for sheets in `namespace`. No font: plugins write their own. */
void resources_write_shaders(struct fileset *files, const struct pack *pack, const char *namespace);

/* The same with the sheets and sprites, as one pack under `folder`. */
void resources_write_for_plugin(struct fileset *files, const struct pack *pack, const char *folder);
