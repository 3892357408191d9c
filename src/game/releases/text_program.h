/* One of the programs that draw text, as a release would compile it from a pack. Shaders are read and not
 * compiled, so this finds the usual mismatches between a shader and a release, and not every fault. */
#pragma once

#include "base/util/json.h"
#include "game/glsl/declarations.h"
#include "game/glsl/preprocess.h"
#include "game/releases/shader_source.h"

struct program_stage {
    /* Where the pack has no such stage, packgen's own stands in for the game's, which has the same inputs and
     * outputs. */
    struct file file;
    bool is_packs;
    struct shader_source source;
};

/* What is left of one stage under one set of macros. */
struct compiled_stage {
    struct preprocessed run;
    struct declarations declared;
    struct strmap imported; /* the names of the game's includes */
};

/* The client compiles a program once for each set of macros. */
struct program_variant {
    bool has_light;    /* its pipeline offers UV2, Sampler2 and fog */
    bool is_grayscale; /* it draws only the letters of TrueType fonts */
    struct compiled_stage stages[STAGE_COUNT];
};

struct text_program {
    const struct pack_view *view;
    const struct file *json_file; /* NULL if the pack has none, or the release reads none */
    json_t *json;
    struct program_stage stages[STAGE_COUNT];
    struct program_variant *variants;
    size_t variant_count;
    /* If the fault is certain, the program does not load, or draws nothing. With any fault, some variants may
     * be missing.
     */
    struct glsl_fault fault;
    struct arena arena;
};

/* `name` is the program's under shaders/core, such as release_program gives. */
void text_program_load(struct text_program *program, const struct pack_view *view, const char *name);

/* The fault, if any, of a shader that belongs to no text program, as far as it shows with no macro defined.
 * The arena owns the message. */
struct glsl_fault text_program_check_other(const struct pack_view *view, const struct file *file,
                                           struct arena *arena);

/* The pack's vertex stage, else its fragment stage, else its .json; NULL if it has none of them. */
const struct file *text_program_first_file(const struct text_program *program);

/* Whether the stage is the pack's, and calls packgen in every variant that may draw a sheet. */
bool text_program_calls_packgen(const struct text_program *program, enum stage stage);

/* Whether the .json has an item of this name in its list `key`. */
bool text_program_lists(const struct text_program *program, const char *key, const char *name);

/* Whether a stage uses this word for anything but a declaration or a field. */
bool compiled_stage_uses(const struct compiled_stage *stage, const char *name);

/* The member GameTime of a Globals block that the stage spells out, or NULL. Sets `*offset` to its place. */
const struct declaration *compiled_stage_spelled_time(const struct compiled_stage *stage, int *offset);

void text_program_free(struct text_program *program);
