/* One build from the command line, as `build` and `deploy` run it. */
#pragma once

#include "app/cli/arguments.h"
#include "pack/pipeline/deploy.h"

/* What the options say. Starts zeroed. */
struct build_run {
    struct host *host;
    struct build_options options;
    const char *output, *jobs;
    struct deployment *deployment; /* NULL for a build alone */
    bool no_cache, json, quiet;
    double seconds; /* that the last build took */
    struct arena arena;
};

/* The rows for arguments_parse. */
#define BUILD_RUN_OPTIONS(run)                                                                               \
    {"output", 'o', .value = &(run).output}, {"jobs", 'j', .value = &(run).jobs},                            \
        {"locked", .flag = &(run).options.locked}, {"strict", .flag = &(run).options.strict},                \
        {"no-cache", .flag = &(run).no_cache}, {                                                             \
        "quiet", 'q', .flag = &(run).quiet                                                                   \
    }

/* Works out the paths once the arguments are parsed, with the manifest as the first operand. False, after
 * printing why, for a wrong option. Free the arena whatever the result. */
bool build_run_prepare(struct build_run *run, const struct arguments *arguments);

/* Builds with a progress bar, and writes the output folder and any server. Free the build whatever the
 * result. */
bool build_run(struct build_run *run, struct build *build, struct diag *diag);
