#include "studio/preview/preview.h"
#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "base/util/host.h"
#include "base/util/path.h"
#include "pack/pipeline/publish.h"

static bool save(struct host *host, const char *path, const struct build *build, struct diag *diag) {
    struct buffer page = {0};
    preview_write(&page, build, diag);
    int error = file_write_with_folders(host, path, buffer_bytes(&page), WRITE_ATOMIC);
    buffer_free(&page);
    return !error || diag_error_in(diag, path, "cannot write the preview: %s", file_problem(error));
}

int command_preview(struct arguments *arguments) {
    const char *output = NULL;
    const struct option options[] = {{"output", 'o', .value = &output}, {0}};
    if (!arguments_parse(arguments, options, 1, 1))
        return EXIT_USAGE;

    struct arena arena = {0};
    const char *manifest_path =
        arena_keep(&arena, manifest_path_for(arguments->host, arguments->operands[0]));
    const char *folder = arena_keep(&arena, publish_folder_for(manifest_path, output));
    const char *path = arena_keep(&arena, path_join(folder, "preview.html"));
    struct progress progress = progress_start(true);
    const struct build_options build_options = {
        .manifest_path = manifest_path, .progress = progress_update, .progress_context = &progress};
    struct build build;
    struct diag diag = {0};
    bool ok = build_make(arguments->host, &build, &build_options, &diag) &&
              save(arguments->host, path, &build, &diag);
    progress_finish(&progress);
    int status = terminal_report(&diag, stdout);
    if (ok)
        terminal_line("Wrote a preview of %zu emoji. Open it in a browser: %s", build.pack.count, path);
    build_free(&build);
    arena_free(&arena);
    return status;
}
