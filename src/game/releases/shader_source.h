/* One shader as a release reads it: a single list of tokens, with the pack's includes put in. */
#pragma once

#include "game/glsl/tokens.h"
#include "game/releases/pack_view.h"

struct shader_source {
    /* Imports of the game's files stay, and so do those of missing files. No #version is among them. */
    struct tokens tokens;
    int version;      /* the highest that any of its files asks for; 0 if the first file asks for none */
    int version_line; /* in the first file */
    struct glsl_fault fault;
    struct arena arena;
};

/* Faults name `file->path`, which must outlive the result, and so must the view. */
void shader_source_load(struct shader_source *source, const struct pack_view *view, const struct file *file);

/* Only looks for an import that is missing, in all but the files in `seen`, to which it adds. The arena owns
 * the message. */
struct glsl_fault shader_source_check_imports(const struct pack_view *view, const struct file *file,
                                              struct strmap *seen, struct arena *arena);

/* The name, such as "fog.glsl", of the game's file that the import at `index` brings in; else NULL. */
const char *shader_source_game_import(const struct shader_source *source, const struct release *release,
                                      size_t index, struct arena *arena);

void shader_source_free(struct shader_source *source);
