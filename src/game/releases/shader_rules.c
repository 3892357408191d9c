#include "game/releases/shader_rules.h"

#include "base/util/message.h"
#include "base/util/text.h"
#include "game/releases/game_shaders.h"
#include "game/releases/own_shaders.h"

#include <string.h>

struct check {
    const struct pack_view *view;
    const struct compiled_stage *stage;
    struct arena *arena;
    struct glsl_fault fault;
};

static void PRINTF_LIKE(3) rule_broken(struct check *check, const struct token *at, const char *format, ...) {
    if (check->fault.message)
        return;
    va_list arguments;
    va_start(arguments, format);
    glsl_fail(&check->fault, at, true, arena_keep(check->arena, message_vnew(format, arguments)));
    va_end(arguments);
}

static const struct token *token_of(const struct compiled_stage *stage,
                                    const struct declaration *declaration) {
    return code_at(&stage->run.code, declaration->at);
}

struct glsl_fault shader_rules_check_source(const struct release *release, const struct shader_source *source,
                                            const struct file *file) {
    struct glsl_fault fault = source->fault;
    const struct token start = {.file = file->path, .line = source->version ? source->version_line : 1};
    if (!source->version)
        glsl_fail(&fault, &start, true, MESSAGE("it has no #version"));
    if (source->version_line > 1 && release_has(release, RULE_ONE_TEXT_SHADER))
        glsl_fail(&fault, &start, true, MESSAGE("its #version is not on the first line"));
    return fault;
}

/* Returns whether all that the imports declare is known. */
static bool check_imports(struct check *check, const struct shader_source *source) {
    const struct release *release = check->view->release;
    bool all_listed = true;
    for (size_t i = 0; i < check->stage->run.import_count; i++) {
        size_t index = check->stage->run.imports[i];
        const struct token *directive = &source->tokens.items[index];
        const char *name = shader_source_game_import(source, release, index, check->arena);
        if (!token_is_directive(directive, release_import(release)))
            rule_broken(check, directive, "it does not import with #%s", release_import(release));
        else if (!name)
            rule_broken(check, directive, "it imports %.200s, which is missing", directive[1].text);
        all_listed = all_listed && name && game_include_is_listed(name);
    }
    return all_listed;
}

/* `arguments` is -1 where they were not counted. */
static bool is_imported(const struct check *check, const struct game_name *first, int arguments) {
    for (const struct game_name *row = first; row->name && text_equal(row->name, first->name); row++)
        if (row->include && release_has(check->view->release, row->needs) &&
            strmap_get(&check->stage->imported, row->include, NULL) &&
            (arguments < 0 || row->arguments < 0 || arguments == row->arguments))
            return true;
    return false;
}

static void refuse_name(struct check *check, const struct token *use, const struct game_name *first,
                        int arguments) {
    const char *brackets = first->arguments < 0 ? "" : "()";
    for (const struct game_name *row = first; row->name && text_equal(row->name, first->name); row++) {
        const struct file *replacement =
            row->include && release_has(check->view->release, row->needs) &&
                    (arguments < 0 || arguments == row->arguments)
                ? pack_view_find(check->view,
                                 arena_format(check->arena, SHADER_FOLDER "/include/%s", row->include))
                : NULL;
        if (replacement)
            rule_broken(check, &(struct token){.file = replacement->path},
                        "it replaces the game's file of that name, but lacks this release's %s%s", row->name,
                        brackets);
    }
    rule_broken(check, use,
                *brackets ? "it calls the %s() of another release" : "it reads the %s of another release",
                first->name);
}

/* Whether the shader has a function of that name that takes so many arguments, or a variable. */
static bool is_own_name(const struct strmap *named, const char *name, int arguments) {
    size_t counts;
    return strmap_get(named, name, &counts) && (arguments < 0 || arguments > 30 || counts >> arguments & 1);
}

static void note_own_name(struct strmap *named, const struct code *code, size_t index) {
    size_t counts = 0;
    int parameters = code_count_arguments(code, index);
    strmap_get(named, code_at(code, index)->text, &counts);
    strmap_put(named, code_at(code, index)->text,
               counts | (size_t)1 << (parameters < 0 || parameters > 30 ? 0 : parameters));
}

static void check_names(struct check *check, bool all_listed) {
    const struct code *code = &check->stage->run.code;
    struct strmap named = {0};
    const struct token *redeclared = NULL;
    for (size_t i = 0; i < code->count && !check->fault.message; i++) {
        const struct token *token = code_at(code, i);
        const struct game_name *row = token->kind == TOKEN_WORD ? game_name_find(token->text) : NULL;
        if (!row || code_is(code, i - 1, "."))
            continue;
        const struct declaration *declared = declarations_find(&check->stage->declared, row->name);
        int arguments = code_count_arguments(code, i);
        if (declared && declared->at == i && row->arguments < 0 && is_imported(check, row, -1))
            redeclared = redeclared ? redeclared : token;
        else if (code_is_naming(code, i) || (declared && declared->at == i))
            note_own_name(&named, code, i);
        else if (all_listed && !is_own_name(&named, row->name, arguments) &&
                 !is_imported(check, row, arguments))
            refuse_name(check, token, row, arguments);
    }
    if (redeclared)
        rule_broken(check, redeclared, "it declares %s, which this release's %s declares too",
                    redeclared->text, game_name_find(redeclared->text)->include);
    strmap_free(&named);
}

static void check_vulkan(struct check *check) {
    const struct compiled_stage *stage = check->stage;
    for (size_t i = 0; i < stage->run.code.count; i++)
        if (code_is(&stage->run.code, i, "gl_VertexID"))
            rule_broken(check, code_at(&stage->run.code, i),
                        "it reads gl_VertexID, which is gl_VertexIndex here");
    for (size_t i = 0; i < stage->declared.count; i++) {
        const struct declaration *item = &stage->declared.items[i];
        if (item->block)
            continue;
        if ((item->storage == STORAGE_IN || item->storage == STORAGE_OUT) && !item->has_layout_location)
            rule_broken(check, token_of(stage, item), "its %.80s has no layout(location)", item->name);
        if (item->storage == STORAGE_UNIFORM && !strstr(item->type, "sampler"))
            rule_broken(check, token_of(stage, item), "its uniform %.80s is outside any block", item->name);
    }
}

struct glsl_fault shader_rules_check_stage(const struct pack_view *view, const struct shader_source *source,
                                           const struct compiled_stage *stage, struct arena *arena) {
    struct check check = {view, stage, arena, {0}};
    bool all_listed = check_imports(&check, source);
    if (check.fault.message || stage->run.fault.message || stage->declared.fault.message)
        return check.fault.message        ? check.fault
               : stage->run.fault.message ? stage->run.fault
                                          : stage->declared.fault;
    check_names(&check, all_listed);
    if (release_has(view->release, RULE_SHADERC))
        check_vulkan(&check);
    return check.fault;
}

/* Without these nothing is drawn, and the client sets them only where it expects them. */
static void check_matrices(struct check *check) {
    static const char *const needed[] = {"ProjMat", "ModelViewMat", "ColorModulator"};
    bool wants_blocks = release_has(check->view->release, RULE_UNIFORM_BLOCKS);
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        const struct declaration *item = declarations_find(&check->stage->declared, needed[i]);
        if (item && item->storage == STORAGE_UNIFORM && !item->block == wants_blocks &&
            compiled_stage_uses(check->stage, item->name))
            rule_broken(check, token_of(check->stage, item),
                        wants_blocks ? "it has %s outside a block, where this release never sets it"
                                     : "it has %s inside a block, where this release never sets it",
                        item->name);
    }
}

static void check_unlit(struct check *check, const struct shader_source *source) {
    static const char *const lacking[] = {"Sampler2", "UV2", "FogColor"};
    for (size_t i = 0; i < COUNT_OF(lacking); i++) {
        const struct declaration *item = declarations_find(&check->stage->declared, lacking[i]);
        if (item && (item->storage == STORAGE_IN || item->storage == STORAGE_UNIFORM))
            rule_broken(check, token_of(check->stage, item), "it declares %s for chat, which has none",
                        item->name);
    }
    size_t import;
    if (strmap_get(&check->stage->imported, "fog.glsl", &import))
        rule_broken(check, &source->tokens.items[import], "it imports fog.glsl for chat, which has no fog");
}

static const struct declaration *output_for(const struct check *check, const struct compiled_stage *vertex,
                                            const struct strmap *locations, const struct declaration *input) {
    if (!release_has(check->view->release, RULE_SHADERC) || input->location < 0)
        return declarations_find(&vertex->declared, input->name);
    size_t index;
    return strmap_get(locations, arena_format(check->arena, "%d", input->location), &index)
               ? &vertex->declared.items[index]
               : declarations_find(&vertex->declared, input->name);
}

static void check_inputs(struct check *check, const struct text_program *program,
                         const struct program_variant *variant) {
    const struct compiled_stage *vertex = &variant->stages[STAGE_VERTEX],
                                *fragment = &variant->stages[STAGE_FRAGMENT];
    struct strmap locations = {0}, read = {0};
    for (size_t i = 0; i < vertex->declared.count; i++)
        if (vertex->declared.items[i].storage == STORAGE_OUT)
            strmap_put(&locations, arena_format(check->arena, "%d", vertex->declared.items[i].location), i);
    for (size_t i = 0; i < fragment->run.code.count; i++) {
        const struct declaration *input =
            declarations_find(&fragment->declared, code_at(&fragment->run.code, i)->text);
        if (!input || input->storage != STORAGE_IN || input->block || i <= input->at ||
            !code_is_use(&fragment->run.code, i) || !strmap_add(&read, input->name))
            continue;
        const struct declaration *output = output_for(check, vertex, &locations, input);
        bool fits = output && (output->storage == STORAGE_OUT || output->storage == STORAGE_PLAIN) &&
                    text_equal(output->type, input->type) &&
                    (output->location < 0 || input->location < 0 || output->location == input->location);
        if (!fits && program->stages[STAGE_FRAGMENT].is_packs)
            rule_broken(check, token_of(fragment, input),
                        program->stages[STAGE_VERTEX].is_packs
                            ? "it reads %.80s, which the pack's vertex shader does not give"
                            : "it reads %.80s, which the game's vertex shader does not give",
                        input->name);
        else if (!fits)
            rule_broken(check, &(struct token){.file = program->stages[STAGE_VERTEX].file.path},
                        "it does not give the %s that this release's fragment shader reads", input->name);
    }
    strmap_free(&locations);
    strmap_free(&read);
}

struct glsl_fault shader_rules_check_text(const struct text_program *program,
                                          const struct program_variant *variant, struct arena *arena) {
    struct check check = {program->view, NULL, arena, {0}};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        check.stage = &variant->stages[stage];
        if (!declarations_find(&check.stage->declared, "main"))
            rule_broken(&check, &(struct token){.file = program->stages[stage].file.path},
                        "it has no main()");
        check_matrices(&check);
        if (!variant->has_light && release_has(program->view->release, RULE_SHADERC))
            check_unlit(&check, &program->stages[stage].source);
    }
    check_inputs(&check, program, variant);
    if (program->json && release_has(program->view->release, RULE_ATTRIBUTE_LIST) &&
        !json_array_size(json_object_get(program->json, "attributes")))
        rule_broken(&check, &(struct token){.file = program->json_file->path}, "it lists no `attributes`");
    return check.fault;
}
