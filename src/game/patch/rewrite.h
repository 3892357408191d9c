/* Makes one text program call packgen. The shader's main() is renamed and given packgen's frame and colour in
 * place of UV0 and Color, so all its effects apply to a sheet as they would to a still glyph. */
#pragma once

#include "game/releases/text_program.h"

/* The strings belong to the arena. */
struct rewritten {
    const char *stages[STAGE_COUNT]; /* each whole in itself, but for the game's includes and packgen's */
    bool changes[STAGE_COUNT];       /* false if it does what the file that it came from does */
    struct glsl_fault fault;         /* why it cannot be patched safely */
};

/* The program must have no fault. `time_was_set` tells whether its .json, if it needs one, lists GameTime. */
struct rewritten rewrite_program(const struct text_program *program, bool time_was_set, struct arena *arena);

/* A stage with the pack's includes put in, and no other change. */
const char *rewrite_nothing(const struct shader_source *source, struct arena *arena);

/* The last safeguard: any fault of the rewritten program, loaded as the release would load it. */
struct glsl_fault rewrite_check(const struct text_program *result);
