#include "pack/pipeline/deploy.h"
#include "app/cli/build_run.h"
#include "app/cli/commands.h"
#include "app/cli/summary.h"
#include "app/cli/terminal.h"
#include "pack/output/next_steps.h"

#define MOST_NAMED 20

static void print_changes(const struct deployment *deployment, struct arena *arena) {
    const struct server_changes *changes = &deployment->changes;
    /* What players lose is worth reading to its end. */
    if (changes->gained.count)
        terminal_line("The server gains %s.", message_list(arena, &changes->gained, MOST_NAMED));
    if (changes->lost.count)
        terminal_line("The server loses %s.", message_list(arena, &changes->lost, SIZE_MAX));
    if (changes->renamed.count)
        terminal_line("The server renames %s.", message_list(arena, &changes->renamed, MOST_NAMED));
    if (!changes->gained.count && !changes->lost.count && !changes->renamed.count)
        terminal_line("The server gains and loses no emoji.");
    for (size_t i = 0; i < deployment->earlier_names.count; i++)
        terminal_line("This pack takes the place of %s, its earlier name.",
                      deployment->earlier_names.items[i]);
}

static void print_dry_run(const struct deployment *deployment, struct arena *arena) {
    terminal_line("This is a dry run, and nothing is changed.");
    print_changes(deployment, arena);
    terminal_line("It would write %zu {file|files} to %s, and remove %zu.", deployment->written,
                  deployment->folder, deployment->removed);
    if (deployment->news.properties_changed)
        terminal_line("It would set the pack's link and SHA-1 in server.properties.");
}

static void print_result(struct build_run *run, const struct deployment *deployment,
                         const struct build *build, bool all_steps) {
    summary_print_result(build, run->options.output_folder, run->seconds);
    print_changes(deployment, &run->arena);
    terminal_line("Wrote %zu {file|files} to %s, and removed %zu that it no longer needs.",
                  deployment->written, deployment->folder, deployment->removed);
    struct next_steps steps = {.is_brief = !all_steps};
    next_steps_for_server(&steps, &deployment->news, &build->pack, run->options.output_folder);
    summary_print_steps(&steps);
}

int command_deploy(struct arguments *arguments) {
    struct deployment deployment = {0};
    struct build_run run = {.deployment = &deployment};
    bool all_steps = false;
    const struct option options[] = {BUILD_RUN_OPTIONS(run),
                                     {"dry-run", .flag = &deployment.dry_run},
                                     {"replace", .flag = &deployment.replace},
                                     {"steps", .flag = &all_steps},
                                     {0}};
    int status = EXIT_USAGE;
    if (arguments_parse(arguments, options, 2, 2) && build_run_prepare(&run, arguments)) {
        struct build build;
        struct diag diag = {0};
        deployment.folder = arguments->operands[1];
        bool ok = build_run(&run, &build, &diag);
        status = terminal_report(&diag, stdout);
        if (ok && !run.quiet && deployment.dry_run)
            print_dry_run(&deployment, &run.arena);
        else if (ok && !run.quiet)
            print_result(&run, &deployment, &build, all_steps);
        deployment_free(&deployment);
        build_free(&build);
    }
    arena_free(&run.arena);
    return status;
}
