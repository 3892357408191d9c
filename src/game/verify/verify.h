/* Judges any pack, such as a plugin's final merge, as each release would load it. It reads shaders and does
 * not compile them, so it finds the usual mismatches and not every fault. */
#pragma once

#include "base/util/json.h"
#include "game/releases/pack_zip.h"
#include "game/releases/releases.h"

/* The first two are faults. */
enum effect {
    EFFECT_STOPS, /* emoji do not play */
    EFFECT_DROPS, /* the client leaves out something else */
    EFFECT_NOTE,
    EFFECT_COUNT,
};

struct finding {
    enum effect effect;
    const char *kind;    /* the same for all that are alike, such as "missing-file" */
    const char *file;    /* in the pack; NULL if it is about no one file */
    const char *message; /* names the file, but not the releases */
    release_set releases;
};

struct verdict {
    const struct release *release;
    const char *shader;     /* whose text shader wins, and its file */
    size_t sheets, sprites; /* that it can draw */
    size_t counts[EFFECT_COUNT];
};

struct verification {
    release_set releases;     /* that were judged */
    struct verdict *verdicts; /* one for each release; zeroed for one that was not judged */
    struct finding *findings; /* each once */
    size_t finding_count, counts[EFFECT_COUNT];
    struct arena arena;
};

/* Where a pack that was built with `releases` names them. Plugins carry such a file through their merges. */
#define RELEASES_FOLDER "assets/packgen/releases/"

/* Judges the `wanted` releases. If that is 0, it is those that the pack names, or else all. `oddities` may be
 * NULL. The result borrows nothing. */
void verify_pack(struct verification *result, const struct fileset *files,
                 const struct zip_oddities *oddities, release_set wanted);

/* Adds the findings of one effect to `diag`, with the releases that meet them. Of many that are alike it
 * gives a few, and counts the rest. */
void verification_tell(const struct verification *result, enum effect effect, enum severity severity,
                       struct diag *diag);

/* Verifies a pack that is about to be written, and warns of each fault. */
void verify_and_warn(const struct fileset *files, struct diag *diag);

/* What `verify --json` prints. */
json_t *verification_json(const struct verification *result);

void verification_free(struct verification *result);
