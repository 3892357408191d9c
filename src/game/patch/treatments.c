#include "game/patch/treatments.h"

#include "base/util/message.h"

struct treatment_group {
    enum treatment treatment;
    const char *path;
    release_set releases;
    const struct release *first;
    const char *place, *cause; /* of the fault on the first release */
};

void treatments_add(struct treatments *treatments, enum treatment treatment, const struct release *release,
                    const char *path, const struct glsl_fault *fault) {
    if (!(treatments->served & release_bit(release)))
        return;
    bool is_loss = treatment == TREATMENT_CANNOT_LOAD || treatment == TREATMENT_REFUSED;
    for (size_t i = 0; i < treatments->count; i++) {
        struct treatment_group *group = &treatments->groups[i];
        if (group->treatment == treatment && (!is_loss || text_equal(group->path, path))) {
            group->releases |= release_bit(release);
            return;
        }
    }
    struct arena *arena = &treatments->arena;
    struct treatment_group group = {treatment, arena_format(arena, "%s", path), release_bit(release),
                                    .first = release};
    if (is_loss) {
        group.place = glsl_fault_place(arena, fault);
        group.cause = arena_format(arena, "%s", fault->message);
    }
    APPEND(treatments->groups, treatments->count, group);
}

static void report_group(const struct treatment_group *group, struct arena *arena, struct strings *notes,
                         struct diag *diag) {
    const char *when = releases_describe(arena, group->releases);
    switch (group->treatment) {
    case TREATMENT_PATCHED:
        strings_add(notes, message_new("Its text shaders are patched to play emoji on %s.", when));
        break;
    case TREATMENT_CALLS_ALREADY:
        strings_add(notes, message_new("Its text shaders call packgen already on %s.", when));
        break;
    case TREATMENT_VERTEX_ADDED:
        strings_add(notes, message_new("Its text shaders get packgen's own vertex stage on %s.", when));
        break;
    case TREATMENT_NO_HOST:
        strings_add(notes,
                    message_new("It has no text shader for %s, so packgen's own is used there.", when));
        break;
    case TREATMENT_CANNOT_LOAD:
        diag_warning(diag,
                     "on %s, %s cannot load, so packgen's own is used and that pack's text effects are off "
                     "(on %s, %s: %s); "
                     "if players use those releases, get a version of the pack for them",
                     when, group->path, releases_describe(arena, release_bit(group->first)), group->place,
                     group->cause);
        break;
    case TREATMENT_REPLACED:
        diag_warning(
            diag,
            "on %s, packgen's own text shaders replace its own, such as %s, so its text effects are off; "
            "remove `shaders: replace` to keep them",
            when, group->path);
        break;
    case TREATMENT_REFUSED:
        diag_error(diag,
                   "%s: this text shader cannot be patched safely for %s, as %s; change that line, or edit "
                   "the shader by hand "
                   "as the manual's page on other shaders shows, or build with `shaders: replace` and lose "
                   "its effects",
                   group->place, when, group->cause);
        break;
    }
}

bool treatments_report(struct treatments *treatments, struct strings *notes, struct diag *diag) {
    size_t errors = diag->errors;
    bool has_host =
        treatments->count > 1 || (treatments->count && treatments->groups[0].treatment != TREATMENT_NO_HOST);
    for (size_t i = 0; i < treatments->count && has_host; i++)
        report_group(&treatments->groups[i], &treatments->arena, notes, diag);
    if (!has_host)
        strings_add(notes, message_new("It has no text shader of its own, so packgen's are used."));
    return diag->errors == errors;
}

void treatments_free(struct treatments *treatments) {
    free(treatments->groups);
    arena_free(&treatments->arena);
}
