#include "app/cli/build_run.h"
#include "app/cli/commands.h"
#include "app/cli/summary.h"
#include "app/cli/terminal.h"
#include "app/os/os.h"
#include "base/util/message.h"
#include "pack/pipeline/inputs.h"

#define POLL_MILLISECONDS 200

static int build_once(struct build_run *run, bool all_steps) {
    struct build build;
    struct diag diag = {0};
    bool ok = build_run(run, &build, &diag);
    int status = terminal_report(&diag, run->json ? stderr : stdout);
    if (ok && run->json)
        terminal_json(build.report);
    else if (ok && !run->quiet)
        summary_print(&build, run->options.output_folder, run->seconds, all_steps);
    build_free(&build);
    return status;
}

/* Polls, as change events do not cross network drives and container mounts. Waits for files to settle, as an
 * editor or a download writes in steps. False once the user has asked to stop. */
static bool wait_for_change(const struct build_run *run, uint64_t *built) {
    struct arena arena = {0};
    os_catch_stops();
    if (!run->quiet && !run->json)
        printf("\n%s\n", terminal_words(&arena, MESSAGE("Watching for changes. Press Ctrl-C to stop.")));
    arena_free(&arena);
    fflush(stdout);
    bool changed = false;
    for (uint64_t last = *built; !changed && os_pause(POLL_MILLISECONDS);) {
        uint64_t now = inputs_fingerprint(run->host, run->options.manifest_path);
        changed = now == last && now != *built;
        *built = changed ? now : *built;
        last = now;
    }
    os_release_stops();
    return changed;
}

static int watch(struct build_run *run, bool all_steps) {
    uint64_t built = inputs_fingerprint(run->host, run->options.manifest_path);
    do {
        build_once(run, all_steps);
    } while (wait_for_change(run, &built));
    return EXIT_DONE;
}

int command_build(struct arguments *arguments) {
    struct build_run run = {0};
    bool watching = false, all_steps = false;
    const struct option options[] = {BUILD_RUN_OPTIONS(run),
                                     {"watch", .flag = &watching},
                                     {"json", .flag = &run.json},
                                     {"steps", .flag = &all_steps},
                                     {0}};
    int status = EXIT_USAGE;
    if (arguments_parse(arguments, options, 1, 1) && build_run_prepare(&run, arguments))
        status = watching ? watch(&run, all_steps) : build_once(&run, all_steps);
    arena_free(&run.arena);
    return status;
}
