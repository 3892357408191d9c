/* What the steps of rewrite.c share: one stage that is being rewritten. */
#pragma once

#include "base/util/template.h"
#include "game/patch/edits.h"
#include "game/releases/text_program.h"

/* What the shader's own main(), its inputs and any clashing name are given. */
#define HOST_PREFIX "packgen_host_"

struct rewriter {
    const struct text_program *program;
    const struct release *release;
    enum stage stage;
    const struct shader_source *source;
    bool time_was_set; /* a loose GameTime had its value before the patch */
    struct edits edits;
    struct strmap starts; /* the numbers of the tokens that name a global whose value has moved */
    bool reads_art, reads_light;
    struct glsl_fault fault;
};

/* Why the stage cannot be patched. Returns false. */
bool rewriter_fail(struct rewriter *rewriter, const struct token *at, const char *format, ...) PRINTF_LIKE(3);

/* A filled template of templates/shaders/patch, owned by the rewriter. */
const char *rewriter_lines(struct rewriter *rewriter, const char *name, const struct slot *slots);

/* Whether rewrite_names has given the declaration another name. */
bool rewriter_renames(const struct rewriter *rewriter, const struct code *code,
                      const struct declaration *item);

/* Each of these plans edits from one variant, and sets the fault where none would be safe. */

/* Renames UV0 and Color, and whatever else would clash with what packgen adds. */
void rewrite_names(struct rewriter *rewriter, const struct compiled_stage *stage);

/* Sends reads of the atlas, and of a lightmap that may be a single texel, through packgen's functions. */
void rewrite_reads(struct rewriter *rewriter, const struct compiled_stage *stage);

/* Moves initial values that depend on the inputs into functions, which run once packgen has set those. Needs
 * the two above to have run on every variant. */
void rewrite_starts(struct rewriter *rewriter, const struct compiled_stage *stage);

/* Sees that GameTime can be reached at the end of the stage, and that both stages have one Globals block. */
void rewrite_time(struct rewriter *rewriter, const struct program_variant *variant);
