#include "base/util/message.h"
#include "base/util/text.h"
#include "game/releases/game_shaders.h"
#include "game/releases/own_shaders.h"
#include "game/releases/resource_path.h"
#include "game/releases/text_program.h"
#include "game/verify/checks.h"

#include <string.h>

#define MOVE_IT MESSAGE("move that file to an overlay for the releases that it was made for")

static void find_misfit(struct verifier *verifier, const struct glsl_fault *fault, const char *remedy) {
    struct arena *arena = &verifier->view.arena;
    const char *place = glsl_fault_place(arena, fault);
    if (fault->file && !fileset_find(verifier->view.files, fault->file))
        place = message_format(arena, "the game's %s", place);
    verifier_find(verifier, verifier_total_loss(verifier), "shader", fault->file,
                  "%s: %s, so the client drops all packs or draws wrongly; %s", place, fault->message,
                  remedy);
}

static void check_loads(struct verifier *verifier, const struct text_program *program) {
    const struct glsl_fault *fault = &program->fault;
    if (fault->is_certain)
        find_misfit(
            verifier, fault,
            fault->file && !fault->line && strstr(fault->file, "/include/")
                ? MOVE_IT
                : MESSAGE("give that release a shader of its own in an overlay, as `packgen patch` does"));
    else if (fault->message)
        verifier_find(verifier, EFFECT_NOTE, "unread-shader", fault->file,
                      "%s could not be checked, as %s; look in the client's log if it drops the pack",
                      glsl_fault_place(&verifier->view.arena, fault), fault->message);
}

static bool has_wrong_clock(const struct text_program *program) {
    const struct release *release = program->view->release;
    for (size_t i = 0; i < program->variant_count && release_has(release, RULE_UNIFORM_BLOCKS); i++) {
        const struct compiled_stage *vertex = &program->variants[i].stages[STAGE_VERTEX];
        const struct declaration *named = declarations_find(&vertex->declared, "GameTime");
        int offset;
        if (compiled_stage_spelled_time(vertex, &offset) ? offset != release->game_time_offset
                                                         : named != NULL)
            return true;
    }
    return false;
}

/* Timelines of format 2 are decoded in the fragment stage. All other sheets need only the vertex stage. */
static bool has_sheets_for_fragment(const struct verifier *verifier) {
    const struct fileset *files = verifier->view.files;
    for (size_t i = 0; i < files->count; i++)
        if (verifier->pictures[i] && verifier->pictures[i]->sheet.format == 2 &&
            pack_view_shows(&verifier->view, &files->files[i]))
            return true;
    return false;
}

static void check_decodes(struct verifier *verifier, const struct text_program *program, const char *name,
                          const char *where) {
    const struct program_stage *fragment = &program->stages[STAGE_FRAGMENT];
    const struct file *include = pack_view_find(&verifier->view, SHADER_INCLUDE);
    if (program->variant_count &&
        !declarations_find(&program->variants[0].stages[STAGE_VERTEX].declared, FRAGMENT_ENTRY_POINT))
        verifier_find(
            verifier, EFFECT_STOPS, "old-include", include ? include->path : NULL,
            "timelines will show only a still, as the pack has the packgen.glsl of an older version; "
            "run `packgen patch` on this pack, or on the older pack that was merged into it");
    else if (!fragment->is_packs)
        verifier_find(
            verifier, EFFECT_STOPS, "no-fragment-shader", NULL,
            "timelines will show only a still in %s, as the pack has no %s.fsh; keep packgen's shaders "
            "and overlays in the merge, or run `packgen patch` on this pack",
            where, name);
    else if (!text_program_calls_packgen(program, STAGE_FRAGMENT))
        verifier_find(verifier, EFFECT_STOPS, "other-fragment-shader", fragment->file.path,
                      "timelines will show only a still in %s, as %s does not call packgen_texture(); run "
                      "`packgen patch` on this pack, or add the lines of the manual's page on other shaders",
                      where, fragment->file.path);
}

/* `where` names the text that the program draws. */
static void check_plays(struct verifier *verifier, const struct text_program *program, const char *name,
                        const char *where) {
    const struct program_stage *vertex = &program->stages[STAGE_VERTEX];
    if (!vertex->is_packs)
        verifier_find(
            verifier, EFFECT_STOPS, "no-shader", NULL,
            "sheets will not play in %s, as the pack has no %s.vsh; keep packgen's shaders and overlays in "
            "the merge, or run `packgen patch` on this pack",
            where, name);
    else if (!text_program_calls_packgen(program, STAGE_VERTEX))
        verifier_find(verifier, EFFECT_STOPS, "other-shader", vertex->file.path,
                      "sheets will not play in %s, as %s wins and does not call %s(); run `packgen patch` on "
                      "this pack, or turn that shader off",
                      where, vertex->file.path, SHADER_ENTRY_POINT);
    else if (release_has(verifier->view.release, RULE_PROGRAM_JSON) &&
             !text_program_lists(program, "uniforms", "GameTime"))
        verifier_find(verifier, EFFECT_STOPS, "no-clock", NULL,
                      "sheets will not play in %s, as %s.json does not list GameTime; add it to `uniforms`",
                      where, name);
    else if (has_wrong_clock(program))
        verifier_find(verifier, EFFECT_STOPS, "no-clock", vertex->file.path,
                      "sheets will not play in %s, as %s declares a GameTime that this release does not set; "
                      "import the game's %s in its place",
                      where, vertex->file.path, GLOBALS_INCLUDE);
    else if (has_sheets_for_fragment(verifier))
        check_decodes(verifier, program, name, where);
}

/* Returns whose vertex stage the program has. */
static const char *check_program(struct verifier *verifier, const char *name, const char *where,
                                 bool has_sheets) {
    struct text_program program;
    text_program_load(&program, &verifier->view, name);
    const struct program_stage *vertex = &program.stages[STAGE_VERTEX];
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        strmap_add(&verifier->text_shaders, program.stages[stage].file.path);
    check_loads(verifier, &program);
    if (has_sheets)
        check_plays(verifier, &program, name, where);
    bool is_unchanged = bytes_equal(
        vertex->file.bytes, own_shader_for(&program.arena, verifier->view.release, name, STAGE_VERTEX));
    const char *owner = !vertex->is_packs ? NULL
                        : is_unchanged    ? MESSAGE("packgen's")
                        : text_program_calls_packgen(&program, STAGE_VERTEX)
                            ? MESSAGE("one that calls packgen")
                            : MESSAGE("another pack's");
    owner = owner ? message_format(&verifier->view.arena, "%s (%s)", owner, vertex->file.path)
                  : MESSAGE("the game's");
    text_program_free(&program);
    return owner;
}

/* Some releases follow the imports of every shader in the pack, used or not. */
static void check_other_shaders(struct verifier *verifier) {
    struct pack_view *view = &verifier->view;
    struct strmap seen = {0};
    for (size_t i = 0; i < view->files->count; i++) {
        const struct file *file = &view->files->files[i];
        if ((!text_ends_with(file->path, ".vsh") && !text_ends_with(file->path, ".fsh")) ||
            !text_starts_with(resource_local(file->path), "shaders/") || !pack_view_shows(view, file) ||
            !resource_name_is_valid(resource_part(file->path)) ||
            strmap_get(&verifier->text_shaders, file->path, NULL))
            continue;
        struct glsl_fault fault = {0};
        if (game_uses_shader(view->release, resource_part(file->path)))
            fault = text_program_check_other(view, file, &view->arena);
        else if (release_has(view->release, RULE_PREPROCESS_ALL))
            fault = shader_source_check_imports(view, file, &seen, &view->arena);
        if (fault.message)
            find_misfit(verifier, &fault, MOVE_IT);
    }
    strmap_free(&seen);
}

const char *verify_shaders(struct verifier *verifier, bool has_sheets) {
    const struct release *release = verifier->view.release;
    const char *owner =
        check_program(verifier, release_program(release, TEXT_GUI), MESSAGE("chat"), has_sheets);
    if (release_adds_program(release, TEXT_SEE_THROUGH)) {
        check_program(verifier, release_program(release, TEXT_SEE_THROUGH), MESSAGE("name tags"), has_sheets);
        check_program(verifier, release_grayscale_program(release, TEXT_GUI), NULL, false);
        check_program(verifier, release_grayscale_program(release, TEXT_SEE_THROUGH), NULL, false);
    }
    check_other_shaders(verifier);
    strmap_free(&verifier->text_shaders);
    verifier->text_shaders = (struct strmap){0};
    return owner;
}
