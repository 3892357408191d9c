/* Gathers what became of the host's shaders on each release, so that each thing is told once. */
#pragma once

#include "base/util/diag.h"
#include "base/util/text.h"
#include "game/glsl/tokens.h"
#include "game/releases/releases.h"

enum treatment {
    TREATMENT_PATCHED,
    TREATMENT_CALLS_ALREADY,
    TREATMENT_VERTEX_ADDED, /* the host has only a fragment stage or a .json */
    TREATMENT_NO_HOST,
    TREATMENT_CANNOT_LOAD,
    TREATMENT_REPLACED,
    TREATMENT_REFUSED,
};

/* Starts zeroed but for `served`. */
struct treatments {
    release_set served; /* any other release is passed over */
    struct treatment_group *groups;
    size_t count;
    struct arena arena;
};

/* `path` is the host's file. The strings are copied, and `fault` may be NULL. */
void treatments_add(struct treatments *treatments, enum treatment treatment, const struct release *release,
                    const char *path, const struct glsl_fault *fault);

/* False if a shader was refused. */
bool treatments_report(struct treatments *treatments, struct strings *notes, struct diag *diag);

void treatments_free(struct treatments *treatments);
