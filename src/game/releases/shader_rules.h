/* What a release demands of a shader. Each function returns the first fault, or one that is all zero. A
 * message belongs to the arena, or to what was checked. */
#pragma once

#include "game/releases/text_program.h"

/* Of a text shader's #version and the files that it imports. */
struct glsl_fault shader_rules_check_source(const struct release *release, const struct shader_source *source,
                                            const struct file *file);

/* Of any shader: that it can be read, and that the release has what it takes from the game. */
struct glsl_fault shader_rules_check_stage(const struct pack_view *view, const struct shader_source *source,
                                           const struct compiled_stage *stage, struct arena *arena);

/* Of text's two stages: that they fit its pipeline and each other. */
struct glsl_fault shader_rules_check_text(const struct text_program *program,
                                          const struct program_variant *variant, struct arena *arena);
