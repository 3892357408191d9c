/* What the pipeline makes of a project. A faulty entry is left out, so that the others still show. */
#pragma once

#include "build/build.h"
#include "studio/project.h"

/* Starts zeroed. */
struct outcome {
    struct build build; /* of the sound entries */
    int *ids;           /* of the entry behind each of the build's animations */
    size_t count;       /* of those; 0 if nothing could be built */
    bool whole;         /* nothing was left out, so the build is the project's pack */
    json_t *state;      /* all that the page shows: State in templates/web/studio/api.js */
};

/* Writes the project's manifest and builds it, in place of the outcome before. */
void outcome_update(struct outcome *outcome, const struct project *project);

/* The PNG at one of the state's page URLs. `data` is NULL if there is none. */
struct bytes outcome_page(const struct outcome *outcome, const char *url);

/* NULL if the entry is not in the build. */
const struct animation_spec *outcome_spec(const struct outcome *outcome, int id);

void outcome_free(struct outcome *outcome);
