#include "game/releases/text_program.h"

#include "base/util/json_lenient.h"
#include "base/util/message.h"
#include "base/util/numbers.h"
#include "base/util/text.h"
#include "game/releases/game_shaders.h"
#include "game/releases/own_shaders.h"
#include "game/releases/resource_path.h"
#include "game/releases/shader_rules.h"

#include <string.h>

#define GRAYSCALE "IS_GRAYSCALE"

static bool fail_in_json(struct text_program *program, int line, const char *message) {
    return glsl_fail(&program->fault, &(struct token){.file = program->json_file->path, .line = line}, true,
                     message);
}

static void read_json(struct text_program *program, const char *name) {
    const struct release *release = program->view->release;
    if (release_has(release, RULE_PROGRAM_JSON))
        program->json_file =
            pack_view_find(program->view, arena_format(&program->arena, CORE_FOLDER "/%s.json", name));
    if (!program->json_file)
        return;
    json_error_t error;
    program->json = json_parse_lenient(program->json_file->bytes, NULL, &error);
    if (!program->json)
        fail_in_json(program, error.line,
                     message_format(&program->arena, "it is not valid JSON (%s)", error.text));
    else if (!json_get_string(program->json, "vertex") || !json_get_string(program->json, "fragment"))
        fail_in_json(program, 0, MESSAGE("it does not name a `vertex` and a `fragment` shader"));
}

static void find_stage(struct text_program *program, const char *name, enum stage stage) {
    const struct release *release = program->view->release;
    const char *id = json_get_string(program->json, stage == STAGE_VERTEX ? "vertex" : "fragment");
    const char *path =
        id && release_has(release, RULE_SHADER_IDS)
            ? resource_path(&program->arena, id, "shaders", stage_ending(stage))
            : arena_format(&program->arena, CORE_FOLDER "/%s%s", id ? id : name, stage_ending(stage));
    const struct file *file = pack_view_find(program->view, path);
    struct program_stage *found = &program->stages[stage];
    found->is_packs = file;
    found->file =
        file ? *file : (struct file){path, own_shader_as_games(&program->arena, release, path, stage)};
    if (!file && id && !text_starts_with(path, CORE_FOLDER "/rendertype_text"))
        fail_in_json(program, 0, message_format(&program->arena, "it names %.200s, which is missing", path));
}

static void take_fault(struct glsl_fault *fault, struct glsl_fault other) {
    if (other.message && (!fault->message || (other.is_certain && !fault->is_certain)))
        *fault = other;
}

static void compile(struct compiled_stage *compiled, const struct shader_source *source,
                    const struct release *release, const char *macros, bool driver_has_all) {
    struct preprocessed *run = &compiled->run;
    char *all = mem_format("__VERSION__=%d %s", source->version, macros);
    preprocess(run, &source->tokens, all, driver_has_all);
    free(all);
    declarations_read(&compiled->declared, &run->code);
    for (size_t i = 0; i < run->import_count; i++) {
        const char *name = shader_source_game_import(source, release, run->imports[i], &run->arena);
        if (name)
            strmap_put(&compiled->imported, name, run->imports[i]);
    }
}

static void free_stage(struct compiled_stage *compiled) {
    preprocessed_free(&compiled->run);
    declarations_free(&compiled->declared);
    strmap_free(&compiled->imported);
}

static void free_variant(struct program_variant *variant) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        free_stage(&variant->stages[stage]);
}

static struct glsl_fault keep(struct arena *arena, struct glsl_fault fault) {
    fault.message = fault.message ? arena_format(arena, "%s", fault.message) : NULL;
    return fault;
}

/* Keeps the variant unless it has a fault, which it returns. */
static struct glsl_fault try_variant(struct text_program *program, const char *macros, bool has_light,
                                     bool driver_has_all, bool *asks_driver) {
    struct program_variant variant = {.has_light = has_light, .is_grayscale = strstr(macros, GRAYSCALE)};
    struct glsl_fault fault = {0};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct shader_source *source = &program->stages[stage].source;
        compile(&variant.stages[stage], source, program->view->release, macros, driver_has_all);
        *asks_driver = *asks_driver || variant.stages[stage].run.asks_driver;
        take_fault(&fault,
                   shader_rules_check_stage(program->view, source, &variant.stages[stage], &program->arena));
    }
    if (!fault.message)
        fault = shader_rules_check_text(program, &variant, &program->arena);
    fault = keep(&program->arena, fault);
    if (fault.message)
        free_variant(&variant);
    else
        APPEND(program->variants, program->variant_count, variant);
    return fault;
}

/* A shader may refuse drivers that lack an extension, and still work on the others. */
static void add_variant(struct text_program *program, const char *macros, bool has_light) {
    if (program->fault.message && program->fault.is_certain)
        return;
    bool asks_driver = false;
    struct glsl_fault with = try_variant(program, macros, has_light, true, &asks_driver);
    struct glsl_fault without =
        asks_driver ? try_variant(program, macros, has_light, false, &asks_driver) : with;
    if (!with.is_certain || without.message)
        take_fault(&program->fault, with);
    if (!without.is_certain)
        take_fault(&program->fault, without);
}

/* The macros that a .json asks for. */
static const char *macros_in(const json_t *json, struct arena *arena) {
    const json_t *defines = json_object_get(json, "defines"), *flags = json_object_get(defines, "flags");
    struct buffer macros = {0};
    for (size_t i = 0; i < json_array_size(flags); i++)
        if (json_is_string(json_array_get(flags, i)))
            buffer_format(&macros, " %s", json_string_value(json_array_get(flags, i)));
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(defines, "values"), name, value) {
        const char *text = json_is_string(value) ? json_string_value(value)
                                                 : arena_format(arena, "%d", json_int_or(value, 0));
        buffer_format(&macros, " %s=%s", name, (char *)arena_keep(arena, text_replace(text, " ", "\t")));
    }
    return arena_keep(arena, buffer_take(&macros));
}

static void add_variants(struct text_program *program) {
    static const char *const phases[] = {"OIT_ALPHA_ONLY OIT_DEPTH_BOUNDS",
                                         "OIT_ALPHA_ONLY OIT_TRANSMITTANCE", "OIT_ACCUMULATE"};
    static const char *const shades[] = {"", GRAYSCALE};
    const struct release *release = program->view->release;
    const struct shader_set *set = release->shaders;
    struct arena *arena = &program->arena;
    if (!release_has(release, RULE_ONE_TEXT_SHADER)) {
        add_variant(program, release_has(release, RULE_SHADER_IDS) ? macros_in(program->json, arena) : "",
                    true);
        return;
    }
    for (size_t shade = 0; shade < COUNT_OF(shades); shade++)
        for (enum text_kind kind = 0; kind < TEXT_KINDS; kind++) {
            const char *macros =
                arena_format(arena, "%s %s", set->macros[kind] ? set->macros[kind] : "", shades[shade]);
            add_variant(program, macros, kind == TEXT_WORLD);
            for (size_t i = 0; kind == TEXT_WORLD && set->transparency_macros && i < COUNT_OF(phases); i++)
                add_variant(program,
                            arena_format(arena, "%s %s %s", macros, set->transparency_macros, phases[i]),
                            true);
        }
}

void text_program_load(struct text_program *program, const struct pack_view *view, const char *name) {
    *program = (struct text_program){.view = view};
    read_json(program, name);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        find_stage(program, name, stage);
    for (enum stage stage = 0; stage < STAGE_COUNT && text_program_first_file(program); stage++) {
        struct program_stage *own = &program->stages[stage];
        shader_source_load(&own->source, view, &own->file);
        if (own->is_packs)
            take_fault(&program->fault, shader_rules_check_source(view->release, &own->source, &own->file));
    }
    if (text_program_first_file(program) && !program->fault.message)
        add_variants(program);
}

struct glsl_fault text_program_check_other(const struct pack_view *view, const struct file *file,
                                           struct arena *arena) {
    struct shader_source source;
    struct compiled_stage compiled = {0};
    shader_source_load(&source, view, file);
    struct glsl_fault fault = source.fault;
    if (!fault.message) {
        compile(&compiled, &source, view->release, "", true);
        /* Its pipelines may define macros that lead past an #error. */
        fault =
            compiled.run.fault.message ? fault : shader_rules_check_stage(view, &source, &compiled, arena);
    }
    fault = keep(arena, fault.is_certain ? fault : (struct glsl_fault){0});
    free_stage(&compiled);
    shader_source_free(&source);
    return fault;
}

const struct file *text_program_first_file(const struct text_program *program) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (program->stages[stage].is_packs)
            return &program->stages[stage].file;
    return program->json_file;
}

/* For a stage that could not be followed: whether it names an entry point anywhere but in packgen.glsl. */
static bool names_packgen(const struct tokens *tokens, enum stage stage) {
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        if (own_shaders_include_starts(tokens, i))
            i = tokens_conditional_end(tokens, i);
        else if (stage == STAGE_VERTEX
                     ? token_is(token, SHADER_ENTRY_POINT)
                     : token_is(token, FRAGMENT_ENTRY_POINT) || token_is(token, "packgen_texture"))
            return true;
    }
    return false;
}

bool text_program_calls_packgen(const struct text_program *program, enum stage stage) {
    if (!program->stages[stage].is_packs)
        return false;
    if (!program->variant_count)
        return names_packgen(&program->stages[stage].source.tokens, stage);
    const char *entry = stage == STAGE_VERTEX ? SHADER_ENTRY_POINT : FRAGMENT_ENTRY_POINT;
    for (size_t i = 0; i < program->variant_count; i++)
        if (!program->variants[i].is_grayscale &&
            !compiled_stage_uses(&program->variants[i].stages[stage], entry))
            return false;
    return true;
}

bool text_program_lists(const struct text_program *program, const char *key, const char *name) {
    const json_t *items = json_object_get(program->json, key);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *listed = json_get_string(json_array_get(items, i), "name");
        if (listed && text_equal(listed, name))
            return true;
    }
    return false;
}

bool compiled_stage_uses(const struct compiled_stage *stage, const char *name) {
    const struct code *code = &stage->run.code;
    const struct declaration *declared = declarations_find(&stage->declared, name);
    for (size_t i = 0; i < code->count; i++)
        if (code_is(code, i, name) && code_is_use(code, i) && !(declared && declared->at == i))
            return true;
    return false;
}

const struct declaration *compiled_stage_spelled_time(const struct compiled_stage *stage, int *offset) {
    *offset = 0;
    for (size_t i = 0; i < stage->declared.count; i++) {
        const struct declaration *member = &stage->declared.items[i];
        if (!member->block || !text_equal(member->block, GLOBALS_BLOCK))
            continue;
        /* By the rules of std140, for the scalars and vectors that the block holds. */
        int parts =
            strstr(member->type, "vec") ? clamp_int(member->type[strlen(member->type) - 1] - '0', 2, 4) : 1;
        int alignment = 4 * (parts == 3 ? 4 : parts);
        *offset = divide_up(*offset, alignment) * alignment;
        if (text_equal(member->name, "GameTime"))
            return member;
        *offset += 4 * parts;
    }
    return NULL;
}

void text_program_free(struct text_program *program) {
    for (size_t i = 0; i < program->variant_count; i++)
        free_variant(&program->variants[i]);
    free(program->variants);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        shader_source_free(&program->stages[stage].source);
    json_decref(program->json);
    arena_free(&program->arena);
}
