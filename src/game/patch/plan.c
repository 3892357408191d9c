/* Decides, for each release alone, which shader files it must find. write.c then works out where they go.
 *
 * The host's files are loaded as that release would load them, with packgen's own left out of the pack. Each
 * text program is then one of three things: the host's, rewritten; packgen's own, where the host has none or
 * one that cannot load; or a mix, where the host has only one stage. A file that needs no change is planned
 * too, since what an older release needs in the root may come to hide it. */
#include "base/util/embedded.h"
#include "base/util/message.h"
#include "game/patch/patch.h"
#include "game/patch/rewrite.h"
#include "game/patch/shader_files.h"
#include "game/patch/treatments.h"
#include "game/releases/overlays.h"
#include "game/releases/own_shaders.h"
#include "game/releases/resource_path.h"

#include <string.h>

struct planner {
    struct arena *arena; /* the patch's */
    struct release_plan *plan;
    const struct release *release;
    struct pack_view host;   /* the pack without packgen's own shaders */
    struct pack_view merged; /* the pack as it is */
    bool replace;
    struct treatments treatments;
    bool is_refused; /* some shader of the release in hand */
};

static void add_file(struct planner *planner, struct planned_file file) {
    file.path = arena_format(planner->arena, "%s", file.path);
    file.alone = file.alone.data ? file.alone : file.bytes;
    APPEND(planner->plan->files, planner->plan->count, file);
}

static bool is_planned(const struct release_plan *plan, const char *path) {
    for (size_t i = 0; i < plan->count; i++)
        if (text_equal(plan->files[i].path, path))
            return true;
    return false;
}

static const char *usual_path(const struct planner *planner, const char *name, const char *ending) {
    return arena_format(planner->arena, CORE_FOLDER "/%s%s", name, ending);
}

static void add_own_stage(struct planner *planner, const char *name, enum stage stage, bool is_stand_in) {
    add_file(planner, (struct planned_file){usual_path(planner, name, stage_ending(stage)),
                                            own_shader_for(planner->arena, planner->release, name, stage),
                                            .is_stand_in = is_stand_in});
}

/* Both stages and the .json, as a file of the host's that stayed might not fit them. A program that `plays`
 * no sheets needs them only to cover the host's. */
static void add_own_program(struct planner *planner, const char *name, enum text_kind kind, bool plays) {
    add_own_stage(planner, name, STAGE_VERTEX, !plays);
    add_own_stage(planner, name, STAGE_FRAGMENT, !plays);
    if (!release_has(planner->release, RULE_PROGRAM_JSON))
        return;
    const char *json = (const char *)own_shader_json(planner->arena, planner->release, kind).data;
    json = arena_keep(planner->arena, text_replace(json, release_program(planner->release, kind), name));
    add_file(planner, (struct planned_file){usual_path(planner, name, ".json"), bytes_of_string(json),
                                            .is_stand_in = !plays});
}

static void list_item(json_t *json, const char *key, json_t *item) {
    if (!json_is_array(json_object_get(json, key)))
        json_object_set_new(json, key, json_array());
    json_array_append(json_object_get(json, key), item);
}

/* Adds to the list `key` of the host's .json each item that only packgen's has. With `only`, just that one.
 */
static void list_missing(json_t *json, const struct text_program *program, const json_t *own, const char *key,
                         const char *only) {
    const json_t *items = json_object_get(own, key);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *name = json_get_string(json_array_get(items, i), "name");
        if ((!only || text_equal(name, only)) && !text_program_lists(program, key, name))
            list_item(json, key, json_array_get(items, i));
    }
}

/* packgen's vertex stage needs all that packgen's .json lists, and a patched one only the clock and the
 * atlas.
 */
static void add_json(struct planner *planner, const struct text_program *program, enum text_kind kind,
                     const bool is_moved[STAGE_COUNT]) {
    struct bytes bytes = own_shader_json(planner->arena, planner->release, kind);
    if (program->json) {
        json_error_t error;
        json_t *own = mem_check(json_parse(bytes, &error)), *json = mem_check(json_deep_copy(program->json));
        bool is_hosts = program->stages[STAGE_VERTEX].is_packs;
        list_missing(json, program, own, "uniforms", is_hosts ? "GameTime" : NULL);
        list_missing(json, program, own, "samplers", is_hosts ? "Sampler0" : NULL);
        for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
            const char *key = stage == STAGE_VERTEX ? "vertex" : "fragment";
            if (is_moved[stage])
                json_object_set(json, key, json_object_get(own, key));
        }
        bytes =
            json_equal(json, program->json) ? program->json_file->bytes : json_print(planner->arena, json);
        json_decref(json);
        json_decref(own);
    }
    add_file(planner, (struct planned_file){shader_path(planner->arena, planner->release, kind, ".json"),
                                            .bytes = bytes});
}

static void add_unchanged_stage(struct planner *planner, const struct program_stage *found,
                                enum stage stage) {
    const char *path = resource_part(found->file.path);
    if (found->is_packs)
        add_file(planner, (struct planned_file){path, found->file.bytes,
                                                .alone = bytes_of_string(rewrite_nothing(
                                                    &found->source, planner->release, planner->arena))});
    else
        add_file(planner,
                 (struct planned_file){path, own_shader_for(planner->arena, planner->release, path, stage),
                                       .is_stand_in = true});
}

/* A stage that is rewritten or added goes to the program's usual path, and the .json is pointed there, as
 * other programs may share the file that the .json named. */
static void add_host_program(struct planner *planner, const struct text_program *program, enum text_kind kind,
                             const struct rewritten *rewritten) {
    bool is_moved[STAGE_COUNT] = {0};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct program_stage *found = &program->stages[stage];
        is_moved[stage] = rewritten->changes[stage] || !found->is_packs;
        if (is_moved[stage])
            add_file(planner, (struct planned_file){
                                  shader_path(planner->arena, planner->release, kind, stage_ending(stage)),
                                  .bytes = found->is_packs ? bytes_of_string(rewritten->stages[stage])
                                                           : own_shader_for(planner->arena, planner->release,
                                                                            found->file.path, stage)});
        else
            add_unchanged_stage(planner, found, stage);
    }
    if (release_has(planner->release, RULE_PROGRAM_JSON))
        add_json(planner, program, kind, is_moved);
}

/* Loads the planned files in place of the host's, and returns why they would not work, or NULL. */
static const char *fault_of_result(struct planner *planner, enum text_kind kind,
                                   const struct rewritten *rewritten) {
    struct pack_view view;
    pack_view_cover(&view, &planner->host);
    for (size_t i = 0; i < planner->plan->count; i++)
        pack_view_put(&view, planner->plan->files[i].path, planner->plan->files[i].bytes);
    struct text_program result;
    text_program_load(&result, &view, release_program(planner->release, kind));
    const char *fault = rewrite_check(&result, rewritten->changes).message;
    fault = fault ? message_format(planner->arena, "once patched, %s", fault) : NULL;
    text_program_free(&result);
    pack_view_close(&view);
    return fault;
}

/* Whether the client gave the host's shader a running GameTime. Where the host seems to have no .json, a
 * merge may have replaced it with packgen's, and then the host may well have had a clock. */
static bool time_was_set(struct planner *planner, const struct text_program *program, enum text_kind kind) {
    if (program->json || !release_has(planner->release, RULE_PROGRAM_JSON))
        return !program->json || text_program_lists(program, "uniforms", "GameTime");
    return pack_view_find(&planner->merged, shader_path(planner->arena, planner->release, kind, ".json"));
}

/* A fault that shows only in the result has no line of the host's, so it is laid at main() of what changed.
 */
static struct glsl_fault fault_at_main(const struct text_program *program, const struct rewritten *rewritten,
                                       const char *message) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct compiled_stage *compiled = &program->variants[0].stages[stage];
        if (rewritten->changes[stage]) {
            const struct token *at =
                code_at(&compiled->run.code, declarations_find(&compiled->declared, "main")->at);
            return (struct glsl_fault){message, at->file, at->line, false};
        }
    }
    return (struct glsl_fault){message, text_program_first_file(program)->path, 1, false};
}

static enum treatment treatment_of(const struct planner *planner, const struct text_program *program,
                                   enum text_kind kind, const struct rewritten *rewritten) {
    if (rewritten->fault.message)
        return TREATMENT_REFUSED;
    if (!program->stages[STAGE_VERTEX].is_packs)
        return TREATMENT_VERTEX_ADDED;
    bool has_fragment =
        program->stages[STAGE_FRAGMENT].is_packs ||
        pack_view_find(&planner->merged, shader_path(planner->arena, planner->release, kind, ".fsh"));
    return has_fragment && !rewritten->changes[STAGE_VERTEX] && !rewritten->changes[STAGE_FRAGMENT]
               ? TREATMENT_CALLS_ALREADY
               : TREATMENT_PATCHED;
}

static void patch_program(struct planner *planner, const struct text_program *program, enum text_kind kind) {
    /* A shader that packgen cannot follow is no obstacle if it was edited by hand and needs nothing more. */
    bool is_ready = text_program_calls_packgen(program, STAGE_VERTEX) &&
                    !rewrite_is_needed(program, STAGE_VERTEX) && !rewrite_is_needed(program, STAGE_FRAGMENT);
    struct rewritten rewritten = {0};
    if (!is_ready)
        rewritten = program->fault.message
                        ? (struct rewritten){.fault = program->fault}
                        : rewrite_program(program, time_was_set(planner, program, kind), planner->arena);
    if (!rewritten.fault.message)
        add_host_program(planner, program, kind, &rewritten);
    if (!is_ready && !rewritten.fault.message)
        rewritten.fault = fault_at_main(program, &rewritten, fault_of_result(planner, kind, &rewritten));
    enum treatment treatment = treatment_of(planner, program, kind, &rewritten);
    planner->is_refused = planner->is_refused || treatment == TREATMENT_REFUSED;
    if (kind == TEXT_GUI || treatment == TREATMENT_PATCHED || treatment == TREATMENT_REFUSED)
        treatments_add(&planner->treatments, treatment, planner->release,
                       text_program_first_file(program)->path, &rewritten.fault);
}

static void plan_program(struct planner *planner, enum text_kind kind) {
    const char *name = release_program(planner->release, kind);
    struct text_program program;
    text_program_load(&program, &planner->host, name);
    const struct file *first = text_program_first_file(&program);
    planner->plan->has_host = planner->plan->has_host || first;
    if (first && !planner->replace && !program.fault.is_certain) {
        patch_program(planner, &program, kind);
    } else {
        add_own_program(planner, name, kind, true);
        if (first || kind == TEXT_GUI)
            treatments_add(&planner->treatments,
                           !first             ? TREATMENT_NO_HOST
                           : planner->replace ? TREATMENT_REPLACED
                                              : TREATMENT_CANNOT_LOAD,
                           planner->release, first ? first->path : "",
                           planner->replace ? NULL : &program.fault);
    }
    text_program_free(&program);
}

/* The programs for TrueType letters never draw a sheet, but if one cannot load, the client drops the pack.
 * One that loads is planned unchanged, because packgen may replace its files in the root for an older
 * release. */
static void plan_grayscale_program(struct planner *planner, enum text_kind kind) {
    const char *name = release_grayscale_program(planner->release, kind);
    struct text_program program;
    text_program_load(&program, &planner->host, name);
    const struct file *first = text_program_first_file(&program);
    planner->plan->has_host = planner->plan->has_host || first;
    if (program.fault.is_certain) {
        add_own_program(planner, name, kind, false);
        treatments_add(&planner->treatments, TREATMENT_CANNOT_LOAD, planner->release, first->path,
                       &program.fault);
    } else if (first) {
        for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
            if (!is_planned(planner->plan, resource_part(program.stages[stage].file.path)))
                add_unchanged_stage(planner, &program.stages[stage], stage);
        if (program.json_file)
            add_file(planner, (struct planned_file){resource_part(program.json_file->path),
                                                    .bytes = program.json_file->bytes});
    }
    text_program_free(&program);
}

/* Some releases follow the imports of every shader, even of a text shader whose name they no longer, or do
 * not yet, use. If an import is missing there, the file is covered with an empty one. */
static void cover_unused(struct planner *planner, const char *name) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const char *path = usual_path(planner, name, stage_ending(stage));
        const struct file *file = pack_view_find(&planner->host, path);
        struct strmap seen = {0};
        if (file && !is_planned(planner->plan, path) &&
            shader_source_check_imports(&planner->host, file, &seen, planner->arena).message)
            add_file(planner,
                     (struct planned_file){path, embedded_find("templates/shaders/patch/unused.glsl"),
                                           .is_stand_in = true});
        strmap_free(&seen);
    }
}

static void plan_release(struct planner *planner) {
    for (enum text_kind kind = 0; kind < TEXT_KINDS; kind++) {
        if (!release_adds_program(planner->release, kind))
            continue;
        plan_program(planner, kind);
        if (!release_has(planner->release, RULE_ONE_TEXT_SHADER))
            plan_grayscale_program(planner, kind);
    }
    const struct release *other =
        release_has(planner->release, RULE_ONE_TEXT_SHADER) ? releases : &releases[release_count - 1];
    for (enum text_kind kind = 0; kind < TEXT_KINDS && release_has(planner->release, RULE_PREPROCESS_ALL);
         kind++) {
        cover_unused(planner, release_program(other, kind));
        cover_unused(planner, release_grayscale_program(other, kind));
    }
}

bool patch_plan(struct patch *patch, const struct fileset *pack, bool replace, release_set served,
                struct strings *notes, struct diag *diag) {
    *patch = (struct patch){0};
    patch->plans = arena_alloc(&patch->arena, release_count, sizeof *patch->plans);
    struct fileset host, merged;
    json_t *meta = overlays_open(pack);
    shader_files_take(&host, pack, meta, true);
    shader_files_take(&merged, pack, meta, false);
    json_decref(meta);
    struct planner planner = {.arena = &patch->arena, .replace = replace, .treatments.served = served};
    for (size_t i = 0; i < release_count; i++) {
        planner.release = &releases[i];
        planner.plan = &patch->plans[i];
        pack_view_open(&planner.host, &host, planner.release);
        pack_view_open(&planner.merged, &merged, planner.release);
        planner.is_refused = false;
        plan_release(&planner);
        if (planner.is_refused && !(served & release_bit(planner.release))) {
            free(planner.plan->files);
            *planner.plan = (struct release_plan){0};
            planner.replace = true;
            plan_release(&planner);
            planner.replace = replace;
        }
        arena_keep(&patch->arena, planner.plan->files);
        patch->has_host = patch->has_host || planner.plan->has_host;
        pack_view_close(&planner.host);
        pack_view_close(&planner.merged);
    }
    bool ok = treatments_report(&planner.treatments, notes, diag);
    treatments_free(&planner.treatments);
    fileset_free(&host);
    fileset_free(&merged);
    return ok;
}

void patch_free(struct patch *patch) {
    arena_free(&patch->arena);
    *patch = (struct patch){0};
}
