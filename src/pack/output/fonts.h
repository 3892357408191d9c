/* Writes the font files that give each emoji its characters, those of old text included. */
#pragma once

#include "pack/output/pack.h"

/* Adds each emoji to its font, and to any such font that `files` has in an overlay. */
void fonts_write(struct fileset *files, const struct pack *pack);

/* The two below are for a plugin that makes a font from its config and merges ours into it. They write no
 * file that would be empty. */

/* Only the characters that draw nothing. */
void fonts_write_spaces(struct fileset *files, const struct pack *pack);

/* All but the glyphs in use that are in the default font and no higher than `last_in_config`. */
void fonts_write_beside_config(struct fileset *files, const struct pack *pack, const char *namespace,
                               uint32_t last_in_config);
