/* Writes the pictures of a pack's emoji. A `textures_folder` is like assets/minecraft/textures. */
#pragma once

#include "pack/output/pack.h"

void textures_write_glyphs(struct fileset *files, const struct pack *pack, const char *textures_folder);
void textures_write_sprites(struct fileset *files, const struct pack *pack, const char *textures_folder);

/* Both of those. */
void textures_write(struct fileset *files, const struct pack *pack, const char *textures_folder);

/* The overlay that replaces each sheet by a still, on clients that are newer than our shaders. */
void textures_write_stills(struct fileset *files, const struct pack *pack, const char *namespace);
