/* Font files: writing ours, and reading what others draw. */
#pragma once

#include "pack/pack.h"

/* Adds each emoji to its font, after the providers of any such font in `files`, overlays included. */
void font_write(struct fileset *files, const struct pack *pack);

/* Whether the path is that of a font file. */
bool font_is_file(const char *path);

/* Calls `visit` for each character that a bitmap or space provider holds. */
void font_visit_characters(const json_t *provider, void (*visit)(void *context, uint32_t character),
                           void *context);
