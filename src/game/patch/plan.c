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
    struct pack_view host, merged; /* without packgen's own shaders, and with them */
    bool replace;
    struct treatments treatments;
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

/* All three files, as what is left of a broken program may need more than packgen's vertex stage gives. */
static void add_own_program(struct planner *planner, const char *name, enum text_kind kind, bool plays) {
    add_own_stage(planner, name, STAGE_VERTEX, !plays);
    add_own_stage(planner, name, STAGE_FRAGMENT, true);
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

/* Adds to the host's .json each item of packgen's that it lacks, or only the one named. */
static void list_missing(json_t *json, const struct text_program *program, const json_t *own, const char *key,
                         const char *only) {
    const json_t *items = json_object_get(own, key);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *name = json_get_string(json_array_get(items, i), "name");
        if ((!only || text_equal(name, only)) && !text_program_lists(program, key, name))
            list_item(json, key, json_array_get(items, i));
    }
}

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
        add_file(planner, (struct planned_file){
                              path, found->file.bytes,
                              .alone = bytes_of_string(rewrite_nothing(&found->source, planner->arena))});
    else
        add_file(planner,
                 (struct planned_file){path, own_shader_for(planner->arena, planner->release, path, stage),
                                       .is_stand_in = true});
}

/* A stage that changes goes to the program's usual path, as other programs may share the file that it came
 * from. */
static void add_host_program(struct planner *planner, const struct text_program *program, enum text_kind kind,
                             const struct rewritten *rewritten) {
    bool is_moved[STAGE_COUNT] = {0};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct program_stage *found = &program->stages[stage];
        is_moved[stage] = rewritten->changes[stage] || (!found->is_packs && stage == STAGE_VERTEX);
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

/* Loads the planned files in place of the host's. The message belongs to the patch. */
static const char *fault_of_result(struct planner *planner, enum text_kind kind) {
    struct pack_view view;
    pack_view_cover(&view, &planner->host);
    for (size_t i = 0; i < planner->plan->count; i++)
        pack_view_put(&view, planner->plan->files[i].path, planner->plan->files[i].bytes);
    struct text_program result;
    text_program_load(&result, &view, release_program(planner->release, kind));
    const char *fault = rewrite_check(&result).message;
    fault = fault ? message_format(planner->arena, "once patched, %s", fault) : NULL;
    text_program_free(&result);
    pack_view_close(&view);
    return fault;
}

/* A merge may have put packgen's .json, which lists GameTime, in place of the host's. */
static bool time_was_set(struct planner *planner, const struct text_program *program, enum text_kind kind) {
    if (program->json || !release_has(planner->release, RULE_PROGRAM_JSON))
        return !program->json || text_program_lists(program, "uniforms", "GameTime");
    return pack_view_find(&planner->merged, shader_path(planner->arena, planner->release, kind, ".json"));
}

static void patch_program(struct planner *planner, const struct text_program *program, enum text_kind kind) {
    const struct file *first = text_program_first_file(program);
    struct rewritten rewritten = {.fault = program->fault};
    bool calls = text_program_calls_packgen(program), has_vertex = program->stages[STAGE_VERTEX].is_packs;
    if (!calls && !rewritten.fault.message)
        rewritten = rewrite_program(program, time_was_set(planner, program, kind), planner->arena);
    if (calls || !rewritten.fault.message)
        add_host_program(planner, program, kind, &rewritten);
    if (!calls && !rewritten.fault.message) {
        const struct declaration *entry =
            declarations_find(&program->variants[0].stages[STAGE_VERTEX].declared, "main");
        const struct token *at = code_at(&program->variants[0].stages[STAGE_VERTEX].run.code, entry->at);
        rewritten.fault =
            (struct glsl_fault){fault_of_result(planner, kind), has_vertex ? at->file : first->path,
                                has_vertex ? at->line : 1, false};
    }
    enum treatment treatment = calls                     ? TREATMENT_CALLS_ALREADY
                               : rewritten.fault.message ? TREATMENT_REFUSED
                               : has_vertex              ? TREATMENT_PATCHED
                                                         : TREATMENT_VERTEX_ADDED;
    if (kind == TEXT_GUI || treatment == TREATMENT_PATCHED || treatment == TREATMENT_REFUSED)
        treatments_add(&planner->treatments, treatment, planner->release, first->path,
                       calls ? NULL : &rewritten.fault);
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

/* It never draws a sheet, but one that cannot load costs the pack all the same. One that can is planned as it
 * is, as the root's copy may have to give way for an older release. */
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

/* Some releases follow the imports even of a text shader that was made for another, and that they do not use.
 */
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

bool patch_plan(struct patch *patch, const struct fileset *pack, bool replace, struct strings *notes,
                struct diag *diag) {
    *patch = (struct patch){0};
    patch->plans = arena_alloc(&patch->arena, release_count, sizeof *patch->plans);
    struct fileset host, merged;
    json_t *meta = overlays_open(pack);
    shader_files_take(&host, pack, meta, true);
    shader_files_take(&merged, pack, meta, false);
    json_decref(meta);
    struct planner planner = {.arena = &patch->arena, .replace = replace};
    for (size_t i = 0; i < release_count; i++) {
        planner.release = &releases[i];
        planner.plan = &patch->plans[i];
        pack_view_open(&planner.host, &host, planner.release);
        pack_view_open(&planner.merged, &merged, planner.release);
        plan_release(&planner);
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
