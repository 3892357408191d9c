#include "app/cli/build_run.h"

#include "app/cli/progress.h"
#include "base/util/path.h"
#include "pack/pipeline/publish.h"

#define MOST_THREADS 1024

bool build_run_prepare(struct build_run *run, const struct arguments *arguments) {
    struct build_options *options = &run->options;
    run->host = arguments->host;
    options->manifest_path = arena_keep(&run->arena, manifest_path_for(run->host, arguments->operands[0]));
    options->cache_host = run->host;
    options->output_folder = arena_keep(&run->arena, publish_folder_for(options->manifest_path, run->output));
    if (!run->no_cache)
        options->cache_folder = arena_keep(&run->arena, publish_cache_folder(options->output_folder));
    return arguments_number(arguments, "-j", run->jobs, 1, MOST_THREADS, &options->threads);
}

bool build_run(struct build_run *run, struct build *build, struct diag *diag) {
    struct progress progress = progress_start(!run->quiet);
    struct build_options options = run->options;
    options.progress = progress_update;
    options.progress_context = &progress;

    /* Builds of one manifest take turns, so that neither assigns characters from a stale lock file. */
    char *home = path_folder(options.manifest_path);
    intptr_t lock = folder_lock(run->host, home);
    free(home);
    bool ok = build_make(run->host, build, &options, diag) && publish(build, options.output_folder, diag);
    folder_unlock(run->host, lock);
    run->seconds = progress_finish(&progress);
    return ok &&
           (!options.strict || !diag->count ||
            diag_error(diag, "the outputs are written, but with a warning, which --strict forbids; fix it"));
}
