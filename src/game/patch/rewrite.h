/* Makes both stages of one text program call packgen, so that all its effects apply to a sheet as they would
 * to a still glyph. rewrite.c says how. */
#pragma once

#include "game/releases/text_program.h"

/* The strings belong to the arena. */
struct rewritten {
    /* NULL for a stage that is not the pack's. Each imports only the game's includes and packgen's. */
    const char *stages[STAGE_COUNT];
    bool changes[STAGE_COUNT]; /* false if it does what the file that it came from does */
    struct glsl_fault fault;   /* why it cannot be patched safely */
};

/* Whether the stage is the pack's, and does not call packgen, or calls it as an earlier version did. */
bool rewrite_is_needed(const struct text_program *program, enum stage stage);

/* The program must have no fault. `time_was_set` tells whether its .json, if it needs one, lists GameTime. */
struct rewritten rewrite_program(const struct text_program *program, bool time_was_set, struct arena *arena);

/* A stage with the host's includes put in, and no other change. */
const char *rewrite_nothing(const struct shader_source *source, const struct release *release,
                            struct arena *arena);

/* The last safeguard: any fault of the rewritten program, loaded as the release would load it. */
struct glsl_fault rewrite_check(const struct text_program *result, const bool changes[STAGE_COUNT]);
