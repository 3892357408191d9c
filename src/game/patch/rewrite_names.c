#include "base/util/text.h"
#include "game/patch/rewriter.h"
#include "game/releases/game_shaders.h"

/* Those of GLSL's functions that packgen's code calls. A global variable of such a name would hide one. */
static bool is_needed_function(const char *name) {
    static const char *const functions[] = {
        "any", "equal", "floor",      "fract",   "greaterThan", "lessThan",   "greaterThanEqual",
        "max", "min",   "texelFetch", "texture", "textureLod",  "textureSize"};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (text_equal(name, functions[i]))
            return true;
    return false;
}

static bool is_uniform(const struct declaration *item, const char *type) {
    return item->storage == STORAGE_UNIFORM && !item->block && !item->is_array &&
           text_equal(item->type, type);
}

static bool clashes(const struct rewriter *rewriter, const struct compiled_stage *stage,
                    const struct declaration *item) {
    bool is_vertex = rewriter->stage == STAGE_VERTEX;
    if (!is_vertex && item->storage != STORAGE_IN && item->storage != STORAGE_UNIFORM)
        return false;
    if (text_equal(item->name, "Sampler0"))
        return !is_uniform(item, "sampler2D");
    if (release_has(rewriter->release, RULE_UNIFORM_BLOCKS) &&
        game_globals_have(rewriter->release, item->name))
        return !item->block || !text_equal(item->block, GLOBALS_BLOCK);
    /* Where the clock stood still for the pack's effects, it must go on standing still. */
    if (text_equal(item->name, "GameTime"))
        return !is_uniform(item, "float") ||
               (!rewriter->time_was_set && compiled_stage_uses(stage, item->name));
    return item->storage != STORAGE_FUNCTION && is_needed_function(item->name);
}

/* Marks the words that name a field, which no renaming of a variable may touch. */
static bool *find_fields(const struct compiled_stage *stage) {
    const struct code *code = &stage->run.code;
    bool *is_field = mem_alloc(code->count, sizeof *is_field), in_struct = false;
    for (size_t i = 0; i < code->count; i++) {
        in_struct = (in_struct || code_is(code, i, "struct")) && !code_is(code, i, "}");
        is_field[i] = in_struct || code_is(code, i - 1, ".");
    }
    for (size_t i = 0; i < stage->declared.count; i++)
        is_field[stage->declared.items[i].at] |= stage->declared.items[i].instance != NULL;
    return is_field;
}

/* Returns where the input is declared, or NOT_IN_SOURCE. */
static size_t redirect_input(struct rewriter *rewriter, const struct compiled_stage *stage, const char *name,
                             const char *type, const char *lines) {
    const struct code *code = &stage->run.code;
    const struct declaration *input = declarations_find(&stage->declared, name);
    if (!input || input->storage != STORAGE_IN || input->is_array || !text_equal(input->type, type)) {
        const struct declaration *place = input ? input : declarations_find(&stage->declared, "main");
        rewriter_fail(rewriter, code_at(code, place->at), "it has no input `in %s %s`", type, name);
        return NOT_IN_SOURCE;
    }
    edits_add_after(&rewriter->edits, code->items[input->last].last,
                    rewriter_lines(rewriter, lines, SLOTS({0})));
    return input->at;
}

void rewrite_names(struct rewriter *rewriter, const struct compiled_stage *stage) {
    const struct code *code = &stage->run.code;
    struct strmap renamed = {0}; /* to the one place where each keeps its name */
    for (size_t i = 0; i < stage->declared.count; i++) {
        const struct declaration *item = &stage->declared.items[i];
        if (item->instance || !clashes(rewriter, stage, item))
            continue;
        strmap_put(&renamed, item->name, NOT_IN_SOURCE);
        if (item->storage == STORAGE_UNIFORM && is_needed_function(item->name))
            rewriter_fail(rewriter, code_at(code, item->at), "its uniform hides GLSL's %s()", item->name);
    }
    if (rewriter->stage == STAGE_VERTEX) {
        strmap_put(&renamed, "UV0", redirect_input(rewriter, stage, "UV0", "vec2", "after_uv.glsl"));
        strmap_put(&renamed, "Color", redirect_input(rewriter, stage, "Color", "vec4", "after_color.glsl"));
        strmap_put(&renamed, "main", NOT_IN_SOURCE);
    }
    bool *is_field = find_fields(stage);
    for (size_t i = 0; i < code->count; i++) {
        const struct code_token *item = &code->items[i];
        size_t kept = NOT_IN_SOURCE;
        bool is_listed = item->token->kind == TOKEN_WORD && strmap_get(&renamed, item->token->text, &kept);
        bool is_call = code_is(code, i + 1, "(") && is_needed_function(item->token->text);
        bool changes = is_listed && i != kept && !is_field[i] && !is_call;
        /* What another variant renames, this one must not need as it is. */
        if (!is_listed &&
            (item->token->kind != TOKEN_WORD || !game_globals_have(rewriter->release, item->token->text)))
            continue;
        if (item->origin == NOT_IN_SOURCE
                ? changes
                : !is_call && !edits_prefix(&rewriter->edits, item->origin, changes ? HOST_PREFIX : ""))
            rewriter_fail(rewriter, &rewriter->source->tokens.items[item->first],
                          "a macro or an #if hides what %.80s stands for", item->token->text);
    }
    free(is_field);
    strmap_free(&renamed);
}

/* Whether the code calls the function at `index` on this sampler, after the place where lines can be added.
 */
static bool is_read_of(const struct code *code, size_t index, const struct declaration *sampler) {
    return sampler && is_uniform(sampler, "sampler2D") && code_is(code, index + 2, sampler->name) &&
           code->items[index].first > code->items[sampler->last].last;
}

void rewrite_reads(struct rewriter *rewriter, const struct compiled_stage *stage) {
    const struct code *code = &stage->run.code;
    const struct declaration *atlas = declarations_find(&stage->declared, "Sampler0");
    const struct declaration *lightmap = release_has(rewriter->release, RULE_LIGHTMAP_INCLUDE) &&
                                                 !release_has(rewriter->release, RULE_ONE_TEXT_SHADER)
                                             ? declarations_find(&stage->declared, "Sampler2")
                                             : NULL;
    for (size_t i = 0; i < code->count; i++) {
        bool is_fetch = code_is(code, i, "texelFetch");
        int arguments = is_fetch || code_is(code, i, "textureLod") ? 3 : code_is(code, i, "texture") ? 2 : 0;
        /* A macro may read any sampler, so only a call that names its own is changed. */
        size_t origin = code->items[i].origin;
        if (!arguments || origin == NOT_IN_SOURCE || code_count_arguments(code, i) != arguments ||
            code->items[i + 2].origin != origin + 2)
            continue;
        if (is_read_of(code, i, atlas))
            rewriter->reads_art |= edits_prefix(&rewriter->edits, origin, "packgen_art_");
        if (is_fetch && is_read_of(code, i, lightmap)) {
            rewriter->reads_light |= edits_prefix(&rewriter->edits, origin, "packgen_light_");
            edits_add_after(&rewriter->edits, code->items[lightmap->last].last,
                            rewriter_lines(rewriter, "after_lightmap.glsl", SLOTS({0})));
        }
    }
}
