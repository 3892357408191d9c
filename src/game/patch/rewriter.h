/* What the steps of rewrite.c share: one stage that is being rewritten. */
#pragma once

#include "base/util/template.h"
#include "game/patch/edits.h"
#include "game/releases/text_program.h"

#define PATCH_TEMPLATES "templates/shaders/patch/"

/* What the shader's own main(), its inputs and any clashing name are given. */
#define HOST_PREFIX "packgen_host_"

/* What its calls of texture() and the like are given. twins.glsl has the functions of those names. */
#define TWIN_PREFIX "packgen_art_"

/* The varying that carries the glyph's UV in the game's own shaders. */
#define UV_VARYING "texCoord0"

enum stage_work {
    WORK_NONE,    /* it calls packgen already, and only follows what is renamed in the other stage */
    WORK_JOIN,    /* it does not call packgen yet */
    WORK_REFRESH, /* version 0.1.0 patched it, so its body is ready and only its tail is out of date */
};

struct rewriter {
    const struct text_program *program;
    const struct release *release;
    enum stage stage;
    const struct shader_source *source;
    enum stage_work work;
    bool adds_clock;   /* the vertex stage, this one or the other, is getting GameTime */
    bool time_was_set; /* a loose GameTime had its value before the patch */
    bool has_varying;  /* UV_VARYING can carry a timeline's turns past the host's code in this stage */
    const struct strmap *needed; /* the names of GLSL's functions that packgen's code calls */
    struct edits edits;
    struct strmap starts; /* the numbers of the tokens that name a global whose value has moved */
    struct strmap twins;  /* the names, without TWIN_PREFIX, of those that the stage calls */
    bool reads_light;
    struct glsl_fault fault;
};

/* Why the stage cannot be patched. Returns false. */
bool rewriter_fail(struct rewriter *rewriter, const struct token *at, const char *format, ...) PRINTF_LIKE(3);

/* A filled template of PATCH_TEMPLATES, owned by the rewriter. */
const char *rewriter_lines(struct rewriter *rewriter, const char *name, const struct slot *slots);

/* Whether rewrite_names has given the declaration another name. */
bool rewriter_renames(const struct rewriter *rewriter, const struct code *code,
                      const struct declaration *item);

/* Each of these plans edits from one variant, and sets the fault where none would be safe. */

/* Renames main() and the inputs that packgen sets, and whatever else would clash with what packgen adds. */
void rewrite_names(struct rewriter *rewriter, const struct compiled_stage *stage);

/* Sends reads of the atlas, and of a lightmap that may be a single texel, through packgen's functions. */
void rewrite_reads(struct rewriter *rewriter, const struct compiled_stage *stage);

/* Moves initial values that depend on the inputs into functions, which run once packgen has set those. Needs
 * the two above to have run on every variant. */
void rewrite_starts(struct rewriter *rewriter, const struct compiled_stage *stage);

/* Sees that GameTime can be reached at the end of the stage, and that both stages have one Globals block. */
void rewrite_time(struct rewriter *rewriter, const struct program_variant *variant);

/* Appends the definitions of the twins that the stage calls. */
void rewrite_print_twins(const struct rewriter *rewriter, struct buffer *out);

/* Appends what follows the host's code: packgen's include, the twins, and the new main(). */
void rewrite_print_tail(struct rewriter *rewriter, struct buffer *out);

/* Whether the vertex stage ends with the tail that version 0.1.0 wrote. */
bool rewrite_has_old_tail(const struct tokens *tokens);

/* Drops that tail, and notes what the body above it needs of the new one. */
void rewrite_drop_old_tail(struct rewriter *rewriter);

/* Adds to `names` each function that packgen's code calls and does not define. */
void rewrite_list_needed(struct strmap *names);
