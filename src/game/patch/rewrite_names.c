/* Renames by giving single tokens a prefix. A macro could not do it, as it would also rename fields.
 *
 * A token inside a #define stands for all the uses of that macro, and a token outside any #if for all the
 * variants. So each token that has a listed name is marked either "rename" or "keep", and one that would need
 * both marks makes the shader unsafe to patch. */
#include "base/util/text.h"
#include "game/patch/rewriter.h"
#include "game/releases/game_shaders.h"

/* A global variable of such a name would hide the function from packgen's code, which comes below it. */
static bool is_needed_function(const struct rewriter *rewriter, const char *name) {
    return strmap_get(rewriter->needed, name, NULL);
}

static bool is_uniform(const struct declaration *item, const char *type) {
    return item->storage == STORAGE_UNIFORM && !item->block && !item->is_array &&
           text_equal(item->type, type);
}

static bool clashes_with_clock(const struct rewriter *rewriter, const struct compiled_stage *stage,
                               const struct declaration *item) {
    if (release_has(rewriter->release, RULE_UNIFORM_BLOCKS) &&
        game_globals_have(rewriter->release, item->name))
        return !item->block || !text_equal(item->block, GLOBALS_BLOCK);
    /* The patch makes the client set GameTime. If it did not before, the host's effects must not start to
     * move, so they get a uniform of another name, which stays zero. */
    return text_equal(item->name, "GameTime") &&
           (!is_uniform(item, "float") ||
            (!rewriter->time_was_set && compiled_stage_uses(stage, item->name)));
}

static bool clashes(const struct rewriter *rewriter, const struct compiled_stage *stage,
                    const struct declaration *item) {
    /* A varying or a uniform is one thing in both stages, so both must rename it if either does. */
    bool is_shared = item->storage == STORAGE_UNIFORM ||
                     item->storage == (rewriter->stage == STAGE_VERTEX ? STORAGE_OUT : STORAGE_IN);
    if (!is_shared && rewriter->work == WORK_NONE)
        return false;
    if (text_equal(item->name, "Sampler0"))
        return !is_uniform(item, "sampler2D");
    if (rewriter->adds_clock && (is_shared || rewriter->stage == STAGE_VERTEX) &&
        clashes_with_clock(rewriter, stage, item))
        return true;
    return item->storage != STORAGE_FUNCTION && is_needed_function(rewriter, item->name);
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

/* Declares a global that the host reads in place of an input. Only the input's declaration keeps its name. */
static void redirect_input(struct rewriter *rewriter, const struct compiled_stage *stage, const char *name,
                           const char *type, struct strmap *renamed) {
    const struct code *code = &stage->run.code;
    const struct declaration *input = declarations_find(&stage->declared, name);
    if (!input || input->storage != STORAGE_IN || input->is_array || !text_equal(input->type, type)) {
        const struct declaration *place = input ? input : declarations_find(&stage->declared, "main");
        rewriter_fail(rewriter, code_at(code, place->at), "it has no input `in %s %s`", type, name);
        return;
    }
    edits_add_after(&rewriter->edits, code->items[input->last].last,
                    rewriter_lines(rewriter, "after_input.glsl", SLOTS({"type", type}, {"name", name})));
    strmap_put(renamed, name, input->at);
}

/* Maps each name that changes to the one place in the code where it must not, or to NOT_IN_SOURCE. */
static void list_renamed(struct rewriter *rewriter, const struct compiled_stage *stage,
                         struct strmap *renamed) {
    for (size_t i = 0; i < stage->declared.count; i++) {
        const struct declaration *item = &stage->declared.items[i];
        if (item->instance || !clashes(rewriter, stage, item))
            continue;
        strmap_put(renamed, item->name, NOT_IN_SOURCE);
        if (item->storage == STORAGE_UNIFORM && is_needed_function(rewriter, item->name))
            rewriter_fail(rewriter, code_at(&stage->run.code, item->at), "its uniform hides GLSL's %s()",
                          item->name);
    }
    if (rewriter->work != WORK_JOIN)
        return;
    strmap_put(renamed, "main", NOT_IN_SOURCE);
    if (rewriter->stage == STAGE_VERTEX) {
        redirect_input(rewriter, stage, "UV0", "vec2", renamed);
        redirect_input(rewriter, stage, "Color", "vec4", renamed);
    } else if (rewriter->has_varying) {
        redirect_input(rewriter, stage, UV_VARYING, "vec2", renamed);
    }
}

void rewrite_names(struct rewriter *rewriter, const struct compiled_stage *stage) {
    const struct code *code = &stage->run.code;
    struct strmap renamed = {0};
    list_renamed(rewriter, stage, &renamed);
    bool *is_field = find_fields(stage);
    for (size_t i = 0; i < code->count; i++) {
        const struct code_token *item = &code->items[i];
        const char *name = item->token->text;
        size_t kept = NOT_IN_SOURCE;
        if (item->token->kind != TOKEN_WORD || edits_drops(&rewriter->edits, item->first) ||
            (code_is(code, i + 1, "(") && is_needed_function(rewriter, name)))
            continue;
        bool is_listed = strmap_get(&renamed, name, &kept);
        /* A member of Globals is marked "keep", as another variant may have a loose uniform of its name. */
        if (!is_listed && !game_globals_have(rewriter->release, name))
            continue;
        bool changes = is_listed && i != kept && !is_field[i];
        if (item->origin == NOT_IN_SOURCE
                ? changes
                : !edits_prefix(&rewriter->edits, item->origin, changes ? HOST_PREFIX : ""))
            rewriter_fail(rewriter, &rewriter->source->tokens.items[item->first],
                          "a macro or an #if hides what %.80s stands for", name);
    }
    free(is_field);
    strmap_free(&renamed);
}
