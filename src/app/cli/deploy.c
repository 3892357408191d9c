#include "pack/pipeline/deploy.h"
#include "app/cli/build_run.h"
#include "app/cli/commands.h"
#include "app/cli/summary.h"
#include "app/cli/terminal.h"
#include "pack/output/next_steps.h"

/* The build writes the manifest's plugins and the server's. */
static bool plan(const struct build_run *run, struct deployment *deployment, bool *plugins,
                 struct diag *diag) {
    struct manifest manifest;
    /* The build reports the manifest's faults. */
    struct diag quiet = {0};
    manifest_load(run->host, &manifest, run->options.manifest_path, &quiet);
    bool ok = deploy_plan(deployment, &manifest, diag);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        plugins[plugin] = manifest.pack.plugins[plugin] || deployment->plugins[plugin];
    diag_free(&quiet);
    manifest_free(&manifest);
    return ok;
}

static void print_result(struct build_run *run, const struct deployment *deployment,
                         const struct build *build) {
    summary_print_result(build, run->options.output_folder, run->seconds);
    terminal_line("Wrote %zu {file|files} to %s, and removed %zu that it no longer needs.",
                  deployment->written, deployment->server, deployment->removed);
    struct next_steps steps = {0};
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (deployment->plugins[plugin])
            next_steps_for(&steps, output_of_plugin(plugin), &build->pack, NULL);
    const char *to_copy_from = deployment->has_world ? NULL : run->options.output_folder;
    next_steps_for(&steps, output_of_world(), &build->pack, to_copy_from);
    summary_print_steps(&steps);
}

int command_deploy(struct arguments *arguments) {
    struct build_run run = {0};
    int status = EXIT_USAGE;
    if (arguments_parse(arguments, (const struct option[]){BUILD_RUN_OPTIONS(run), {0}}, 2, 2) &&
        build_run_prepare(&run, arguments)) {
        struct deployment deployment = {.server = arguments->operands[1]};
        bool plugins[PLUGIN_COUNT];
        struct build build = {0};
        struct diag diag = {0};
        run.options.plugins = plugins;
        bool ok = plan(&run, &deployment, plugins, &diag) && build_run(&run, &build, &diag) &&
                  deploy(&deployment, &build, &diag);
        status = terminal_report(&diag, stdout);
        if (ok && !run.quiet)
            print_result(&run, &deployment, &build);
        build_free(&build);
    }
    arena_free(&run.arena);
    return status;
}
