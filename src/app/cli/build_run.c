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

static bool build_and_publish(struct host *host, struct build *build, const struct build_options *options,
                              struct diag *diag) {
    return build_make(host, build, options, diag) && publish(build, options->output_folder, diag) &&
           (!options->strict || !diag->count ||
            diag_error(diag, "the outputs are written, but with a warning, which --strict forbids; fix it"));
}

bool build_run(struct build_run *run, struct build *build, struct diag *diag) {
    struct progress progress = progress_start(!run->quiet);
    struct build_options options = run->options;
    options.progress = progress_update;
    options.progress_context = &progress;

    /* Builds of one manifest take turns, so that neither assigns characters from a stale lock file. */
    char *home = path_folder(options.manifest_path);
    intptr_t lock = folder_lock(run->host, home);
    /* So do deploys to one server, so that neither compares with a stale record. */
    bool locks_server = run->deployment && !file_same(run->host, home, run->deployment->folder);
    intptr_t server_lock = locks_server ? folder_lock(run->host, run->deployment->folder) : 0;
    free(home);
    bool ok = run->deployment ? deploy(run->host, run->deployment, build, &options, diag)
                              : build_and_publish(run->host, build, &options, diag);
    if (locks_server)
        folder_unlock(run->host, server_lock);
    folder_unlock(run->host, lock);
    run->seconds = progress_finish(&progress);
    return ok;
}
