/* How a text program is joined to packgen.
 *
 * The host's code is kept, with its includes put in. Its main() is renamed, and a tail below it has a new
 * main() that prepares the inputs and then calls the old one. The host reads those inputs from globals:
 *
 * - In the vertex stage, packgen_play() gives the UV and the colour. For a legacy or grid sheet the UV is
 * that of the current frame. For a timeline it is the glyph's own, moved by whole turns of the atlas.
 * - A host should not see those turns, as it may test or shift the UV. So the vertex stage adds them to
 * texCoord0 after the host is done, and the fragment stage takes them off before the host starts. A program
 * without that varying is handed the moved UV, which works as long as it only passes it on.
 * - The host's reads of the atlas go through twins of GLSL's functions, which put the turns back.
 *
 * The client compiles a program once for each set of macros, and each such variant may take other branches.
 * Edits are therefore planned from the preprocessed code of every variant, but are made to the tokens of the
 * one source, so that its macros and #ifs stay. What the tail must know of a variant, it learns from flags
 * that are defined beside the host's declarations, under the same #if. */
#include "game/patch/rewrite.h"

#include "base/util/message.h"
#include "base/util/text.h"
#include "game/patch/rewriter.h"
#include "game/releases/own_shaders.h"

/* Below these, packgen's code does not compile. */
static const int least_versions[STAGE_COUNT] = {[STAGE_VERTEX] = 150, [STAGE_FRAGMENT] = 130};

bool rewriter_fail(struct rewriter *rewriter, const struct token *at, const char *format, ...) {
    if (rewriter->fault.message)
        return false;
    va_list arguments;
    va_start(arguments, format);
    glsl_fail(&rewriter->fault, at, false,
              arena_keep(&rewriter->edits.arena, message_vnew(format, arguments)));
    va_end(arguments);
    return false;
}

const char *rewriter_lines(struct rewriter *rewriter, const char *name, const struct slot *slots) {
    struct buffer lines = {0};
    template_fill(&lines, arena_format(&rewriter->edits.arena, PATCH_TEMPLATES "%s", name), slots);
    return arena_keep(&rewriter->edits.arena, buffer_take(&lines));
}

bool rewriter_renames(const struct rewriter *rewriter, const struct code *code,
                      const struct declaration *item) {
    size_t origin = code->items[item->at].origin;
    const char *prefix =
        origin != NOT_IN_SOURCE && rewriter->edits.items ? rewriter->edits.items[origin].prefix : NULL;
    return prefix && *prefix;
}

static void note_atlas(struct rewriter *rewriter, const struct compiled_stage *stage) {
    const struct declaration *atlas = declarations_find(&stage->declared, "Sampler0");
    if (atlas && !rewriter_renames(rewriter, &stage->run.code, atlas))
        edits_add_after(&rewriter->edits, stage->run.code.items[atlas->last].last,
                        rewriter_lines(rewriter, "after_atlas.glsl", SLOTS({0})));
}

/* Whether the text of packgen.glsl was pasted into the shader, where it may be out of date. */
static bool has_copy_of_include(const struct tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++)
        if (own_shaders_include_starts(tokens, i) && !text_ends_with(tokens->items[i].file, SHADER_INCLUDE))
            return true;
    return false;
}

/* Loading has put in the text of packgen.glsl. An import goes back in its place, so that a later version of
 * that file takes effect. That alone is no change to the shader. */
static void restore_import(struct edits *edits, const struct release *release) {
    bool changes_text = edits->changes_text || has_copy_of_include(edits->tokens);
    for (size_t i = 0; i < edits->tokens->count; i++) {
        if (!own_shaders_include_starts(edits->tokens, i) || edits_drops(edits, i))
            continue;
        edits_drop(edits, i, tokens_conditional_end(edits->tokens, i), true);
        edits_add_before(edits, i,
                         arena_format(&edits->arena, "#%s <%spackgen.glsl>\n", release_import(release),
                                      release_has(release, RULE_UNIFORM_BLOCKS) ? "minecraft:" : ""));
    }
    edits->changes_text = changes_text;
}

static void plan_edits(struct rewriter *rewriter) {
    const struct text_program *program = rewriter->program;
    const struct program_variant *end = program->variants + program->variant_count;
    bool joins = rewriter->work == WORK_JOIN;
    if (rewriter->work == WORK_REFRESH)
        rewrite_drop_old_tail(rewriter);
    restore_import(&rewriter->edits, rewriter->release);
    for (const struct program_variant *variant = program->variants; variant < end; variant++) {
        rewrite_names(rewriter, &variant->stages[rewriter->stage]);
        if (rewriter->adds_clock)
            rewrite_time(rewriter, variant);
        if (rewriter->work != WORK_NONE)
            rewrite_reads(rewriter, &variant->stages[rewriter->stage]);
    }
    for (const struct program_variant *variant = program->variants; variant < end && joins; variant++) {
        note_atlas(rewriter, &variant->stages[rewriter->stage]);
        rewrite_starts(rewriter, &variant->stages[rewriter->stage]);
    }
    /* A main() may also stand in a branch that no variant here takes, but some driver does. */
    for (size_t i = 0; i < rewriter->source->tokens.count && joins; i++)
        if (token_is(&rewriter->source->tokens.items[i], "main") &&
            token_is(tokens_at(&rewriter->source->tokens, i + 1), "("))
            edits_prefix(&rewriter->edits, i, HOST_PREFIX);
}

static void print_source(const struct shader_source *source, const struct edits *edits, struct buffer *out) {
    buffer_format(out, "#version %d\n", source->version);
    edits_print(edits, out);
}

static void rewrite_stage(struct rewriter *rewriter, struct rewritten *result, struct arena *arena) {
    const struct program_stage *stage = &rewriter->program->stages[rewriter->stage];
    if (rewriter->work == WORK_JOIN && stage->source.version < least_versions[rewriter->stage])
        rewriter_fail(rewriter, &(struct token){.file = stage->file.path, .line = stage->source.version_line},
                      "its #version is below %d", least_versions[rewriter->stage]);
    plan_edits(rewriter);
    struct buffer text = {0};
    print_source(rewriter->source, &rewriter->edits, &text);
    if (rewriter->work != WORK_NONE)
        rewrite_print_tail(rewriter, &text);
    result->stages[rewriter->stage] = arena_keep(arena, buffer_take(&text));
    result->changes[rewriter->stage] = rewriter->edits.changes_text;
    if (rewriter->fault.message && !result->fault.message) {
        result->fault = rewriter->fault;
        result->fault.message = arena_format(arena, "%s", rewriter->fault.message);
    }
}

static enum stage_work work_for(const struct text_program *program, enum stage stage) {
    if (!text_program_calls_packgen(program, stage))
        return WORK_JOIN;
    return rewrite_has_old_tail(&program->stages[stage].source.tokens) ? WORK_REFRESH : WORK_NONE;
}

bool rewrite_is_needed(const struct text_program *program, enum stage stage) {
    const struct program_stage *found = &program->stages[stage];
    return found->is_packs &&
           (work_for(program, stage) != WORK_NONE || has_copy_of_include(&found->source.tokens));
}

/* Whether every variant of the stage has UV_VARYING as the game's own shaders have it. */
static bool has_varying(const struct text_program *program, enum stage stage) {
    for (size_t i = 0; i < program->variant_count; i++) {
        const struct compiled_stage *compiled = &program->variants[i].stages[stage];
        const struct declaration *item = declarations_find(&compiled->declared, UV_VARYING);
        if (!item || item->storage != (stage == STAGE_VERTEX ? STORAGE_OUT : STORAGE_IN) || item->is_array ||
            !text_equal(item->type, "vec2") || !compiled_stage_uses(compiled, UV_VARYING))
            return false;
    }
    return true;
}

struct rewritten rewrite_program(const struct text_program *program, bool time_was_set, struct arena *arena) {
    struct rewritten result = {0};
    struct strmap needed = {0};
    rewrite_list_needed(&needed);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct shader_source *source = &program->stages[stage].source;
        if (!program->stages[stage].is_packs)
            continue;
        struct rewriter rewriter = {.program = program,
                                    .release = program->view->release,
                                    .stage = stage,
                                    .source = source,
                                    .work = work_for(program, stage),
                                    .adds_clock = !text_program_calls_packgen(program, STAGE_VERTEX),
                                    .time_was_set = time_was_set,
                                    .has_varying =
                                        has_varying(program, stage) && has_varying(program, STAGE_FRAGMENT),
                                    .needed = &needed,
                                    .edits = {.tokens = &source->tokens}};
        rewrite_stage(&rewriter, &result, arena);
        strmap_free(&rewriter.starts);
        strmap_free(&rewriter.twins);
        edits_free(&rewriter.edits);
    }
    strmap_free(&needed);
    return result;
}

const char *rewrite_nothing(const struct shader_source *source, const struct release *release,
                            struct arena *arena) {
    struct buffer text = {0};
    struct edits edits = {.tokens = &source->tokens};
    restore_import(&edits, release);
    print_source(source, &edits, &text);
    edits_free(&edits);
    return arena_keep(arena, buffer_take(&text));
}

/* Each name that packgen brought in is declared before it is used, and only once, unless it is a twin's. */
static void check_own_names(const struct compiled_stage *stage, struct glsl_fault *fault) {
    const struct code *code = &stage->run.code;
    struct strmap known = {0}, variables = {0};
    for (size_t i = 0; i < code->count; i++) {
        const struct token *token = code_at(code, i);
        bool is_ours = text_starts_with(token->text, "packgen_") || token_is(token, "Sampler0");
        if (is_ours && strmap_add(&known, token->text) && code_is_use(code, i) && !code_is(code, i - 1, ","))
            glsl_fail(fault, token, false, MESSAGE("its macros leave no place for packgen's declarations"));
    }
    for (size_t i = 0; i < stage->declared.count; i++) {
        const struct declaration *item = &stage->declared.items[i];
        bool is_prototype = item->storage == STORAGE_FUNCTION && item->value == item->value_end;
        bool is_ours = text_starts_with(item->name, "packgen_") || text_starts_with(item->name, "PACKGEN_") ||
                       text_equal(item->name, "Sampler0") || text_equal(item->name, "GameTime") ||
                       text_equal(item->name, "main");
        if (is_ours && !is_prototype && !text_starts_with(item->name, TWIN_PREFIX) && !item->instance &&
            !strmap_add(&variables, item->name))
            glsl_fail(fault, code_at(code, item->at), false,
                      MESSAGE("it declares a name that packgen needs"));
    }
    strmap_free(&known);
    strmap_free(&variables);
}

struct glsl_fault rewrite_check(const struct text_program *result, const bool changes[STAGE_COUNT]) {
    struct glsl_fault fault = result->fault;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        for (size_t i = 0; i < result->variant_count && changes[stage]; i++)
            check_own_names(&result->variants[i].stages[stage], &fault);
        if (!text_program_calls_packgen(result, stage))
            glsl_fail(&fault, &(struct token){0}, false, MESSAGE("the call of packgen is left out"));
    }
    return fault;
}
