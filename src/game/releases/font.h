/* Reads a pack's font files, and adds to them. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/json.h"

/* Whether the path is that of a font file. */
bool font_is_file(const char *path);

/* A font file with these providers and those of `old`, which may be NULL; the arena owns it. Theirs come
 * first, unless one such as a TTF could then hide a character of ours. */
struct bytes font_merge(struct arena *arena, const struct bytes *old, json_t *providers);

/* A font file's list of providers, read as leniently as the client reads it, for the caller to free. NULL
 * with the cause in `error`. */
json_t *font_read_providers(struct bytes file, json_error_t *error);

bool font_provider_is(const json_t *provider, const char *type);

/* The path, from "assets/" on, of the picture, TTF or font that a provider loads; NULL if it names none. */
const char *font_provider_path(struct arena *arena, const json_t *provider);

/* Calls `visit` for each character that a bitmap, space or TTF provider holds. `file` is the one at its path,
 * or NULL. */
void font_visit_characters(const json_t *provider, const struct file *file,
                           void (*visit)(void *context, uint32_t character), void *context);
