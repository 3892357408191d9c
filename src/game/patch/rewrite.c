#include "game/patch/rewrite.h"

#include "base/util/embedded.h"
#include "base/util/message.h"
#include "base/util/text.h"
#include "game/patch/rewriter.h"
#include "game/releases/own_shaders.h"

#include <stdio.h>

#define TEMPLATES "templates/shaders/patch/"
#define LEAST_VERSION 150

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
    template_fill(&lines, arena_format(&rewriter->edits.arena, TEMPLATES "%s", name), slots);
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
        edits_add_after(
            &rewriter->edits, stage->run.code.items[atlas->last].last,
            rewriter_lines(rewriter, "after_atlas.glsl", SLOTS({"art", rewriter->reads_art ? "" : NULL})));
}

static void plan_edits(struct rewriter *rewriter) {
    const struct text_program *program = rewriter->program;
    const struct program_variant *end = program->variants + program->variant_count;
    bool is_vertex = rewriter->stage == STAGE_VERTEX;
    for (const struct program_variant *variant = program->variants; variant < end; variant++) {
        rewrite_names(rewriter, &variant->stages[rewriter->stage]);
        rewrite_time(rewriter, variant);
        if (is_vertex)
            rewrite_reads(rewriter, &variant->stages[STAGE_VERTEX]);
    }
    for (const struct program_variant *variant = program->variants; variant < end && is_vertex; variant++) {
        note_atlas(rewriter, &variant->stages[STAGE_VERTEX]);
        rewrite_starts(rewriter, &variant->stages[STAGE_VERTEX]);
    }
    /* Also in a branch that only some drivers take. */
    for (size_t i = 0; i < rewriter->source->tokens.count && is_vertex; i++)
        if (token_is(&rewriter->source->tokens.items[i], "main") &&
            token_is(tokens_at(&rewriter->source->tokens, i + 1), "("))
            edits_prefix(&rewriter->edits, i, HOST_PREFIX);
}

/* A macro named `size` or `color` would corrupt packgen's code. The guards of includes must stay. */
static void undefine_macros(const struct tokens *tokens, struct buffer *out) {
    struct strmap done = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *name = tokens_at(tokens, i + 1);
        if (token_is_directive(&tokens->items[i], "define") && name->kind == TOKEN_WORD &&
            !text_starts_with(name->text, "GL_") && !text_starts_with(name->text, "PACKGEN_") &&
            !text_starts_with(name->text, "MINECRAFT_") && strmap_add(&done, name->text))
            buffer_format(out, "#undef %s\n", name->text);
    }
    strmap_free(&done);
}

static void print_tail(struct rewriter *rewriter, struct buffer *out) {
    const struct release *release = rewriter->release;
    struct buffer undefines = {0}, starts = {0};
    undefine_macros(&rewriter->source->tokens, &undefines);
    for (size_t i = 0; i < rewriter->source->tokens.count && rewriter->starts.count; i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        if (strmap_get(&rewriter->starts, number, NULL))
            template_fill(&starts, TEMPLATES "start_call.glsl", SLOTS({"number", number}));
    }
    bool has_blocks = release_has(release, RULE_UNIFORM_BLOCKS);
    const char *helpers = arena_format(&rewriter->edits.arena, "%s%s",
                                       rewriter->reads_art ? embedded_text(TEMPLATES "art.glsl") : "",
                                       rewriter->reads_light ? embedded_text(TEMPLATES "light.glsl") : "");
    template_fill(out, TEMPLATES "tail.glsl",
                  SLOTS({"undefines", buffer_string(&undefines)}, {"loose", has_blocks ? NULL : ""},
                        {"blocks", has_blocks ? "" : NULL}, {"import", release_import(release)},
                        {"namespace", has_blocks ? "minecraft:" : ""}, {"helpers", helpers},
                        {"starts", buffer_string(&starts)}));
    buffer_free(&undefines);
    buffer_free(&starts);
}

static void print_source(const struct shader_source *source, const struct edits *edits, struct buffer *out) {
    buffer_format(out, "#version %d\n", source->version);
    edits_print(edits, out);
}

static void rewrite_stage(struct rewriter *rewriter, struct rewritten *result, struct arena *arena) {
    const struct program_stage *stage = &rewriter->program->stages[rewriter->stage];
    if (rewriter->stage == STAGE_VERTEX && stage->source.version < LEAST_VERSION)
        rewriter_fail(rewriter, &(struct token){.file = stage->file.path, .line = stage->source.version_line},
                      "its #version is below %d", LEAST_VERSION);
    plan_edits(rewriter);
    struct buffer text = {0};
    print_source(rewriter->source, &rewriter->edits, &text);
    if (rewriter->stage == STAGE_VERTEX)
        print_tail(rewriter, &text);
    result->stages[rewriter->stage] = arena_keep(arena, buffer_take(&text));
    result->changes[rewriter->stage] = rewriter->edits.changes_text;
    if (rewriter->fault.message && !result->fault.message) {
        result->fault = rewriter->fault;
        result->fault.message = arena_format(arena, "%s", rewriter->fault.message);
    }
}

struct rewritten rewrite_program(const struct text_program *program, bool time_was_set, struct arena *arena) {
    struct rewritten result = {0};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct shader_source *source = &program->stages[stage].source;
        struct rewriter rewriter = {program, program->view->release, stage,
                                    source,  time_was_set,           .edits = {.tokens = &source->tokens}};
        if (program->stages[stage].is_packs)
            rewrite_stage(&rewriter, &result, arena);
        strmap_free(&rewriter.starts);
        edits_free(&rewriter.edits);
    }
    return result;
}

const char *rewrite_nothing(const struct shader_source *source, struct arena *arena) {
    struct buffer text = {0};
    print_source(source, &(struct edits){.tokens = &source->tokens}, &text);
    return arena_keep(arena, buffer_take(&text));
}

/* Each name that packgen brought in is declared once, and before it is used. */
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
        if (is_ours && !is_prototype && !item->instance && !strmap_add(&variables, item->name))
            glsl_fail(fault, code_at(code, item->at), false,
                      MESSAGE("it declares a name that packgen needs"));
    }
    strmap_free(&known);
    strmap_free(&variables);
}

struct glsl_fault rewrite_check(const struct text_program *result) {
    struct glsl_fault fault = result->fault;
    for (size_t i = 0; i < result->variant_count; i++)
        check_own_names(&result->variants[i].stages[STAGE_VERTEX], &fault);
    if (!text_program_calls_packgen(result))
        glsl_fail(&fault, &(struct token){0}, false, MESSAGE("the call of packgen is left out"));
    return fault;
}
