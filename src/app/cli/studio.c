#include "app/cli/commands.h"
#include "app/cli/server.h"
#include "app/cli/terminal.h"
#include "app/os/os.h"
#include "base/util/arena.h"
#include "base/util/message.h"
#include "base/util/path.h"

#include <inttypes.h>

#define HIGHEST_PORT 65535

static bool try_lock(const char *folder, intptr_t *lock) {
    *lock = os_try_lock(folder);
    return *lock != OS_LOCKED;
}

/* A folder that does not exist yet. */
static const char *suggest_folder(struct host *host, struct arena *arena) {
    const char *here = arena_keep(arena, os_projects_folder(host));
    const char *first = arena_keep(arena, path_join(here ? here : ".", "emoji")), *folder = first;
    for (int copy = 2; file_kind(host, folder) != FILE_MISSING; copy++)
        folder = arena_format(arena, "%s-%d", first, copy);
    return folder;
}

static struct studio *open_studio(struct host *host, const char *project, struct server_work *work,
                                  struct diag *diag) {
    struct arena arena = {0};
    uint64_t run = 0;
    /* Where this fails, so does the server, which says why. */
    os_random(&run, sizeof run);
    const char *home = arena_keep(&arena, os_private_folder(host));
    const struct studio_options options = {
        .host = host,
        .project = project,
        .work_folder = home ? arena_keep(&arena, path_join(home, "studio")) : NULL,
        .suggested_folder = suggest_folder(host, &arena),
        .run = arena_format(&arena, "%" PRIx64, run),
        .try_lock = try_lock,
        .progress = server_note_progress,
        .progress_context = work,
    };
    struct studio *studio = studio_open(&options, diag);
    arena_free(&arena);
    return studio;
}

static void serve(struct server *server, bool open_browser) {
    printf("%s\n", server->address);
    fflush(stdout);
    terminal_print(
        stderr,
        open_browser && os_open_browser(server->address)
            ? MESSAGE("The studio is opening in your browser. Leave this running while you work; Ctrl-C "
                      "stops it.")
            : MESSAGE("Open that address in a browser. Leave this running while you work; Ctrl-C stops it."));
    os_pause(PAUSE_FOR_EVER);
    server_stop(server);
}

int command_studio(struct arguments *arguments) {
    const char *typed_port = NULL;
    int port = PORT_UNSET;
    bool open_browser = false;
    const struct option options[] = {
        {"port", 'p', .value = &typed_port}, {"open", .flag = &open_browser}, {0}};
    if (!arguments_parse(arguments, options, 0, 1) ||
        !arguments_number(arguments, "--port", typed_port, 0, HIGHEST_PORT, &port))
        return EXIT_USAGE;

    os_catch_stops();
    struct server server;
    struct server_work work = {0};
    arguments->host->cancel = &work.cancel;
    struct diag diag = {0};
    struct studio *studio =
        open_studio(arguments->host, arguments->operand_count ? arguments->operands[0] : NULL, &work, &diag);
    bool ok = studio && server_start(&server, studio, &work, port, &diag);
    int status = terminal_report(&diag, stderr);
    if (ok)
        serve(&server, open_browser);
    enum unsaved_work unsaved = studio_close(studio);
    arguments->host->cancel = NULL;
    if (ok && unsaved == UNSAVED_KEPT)
        terminal_print(stderr, MESSAGE("Your unsaved changes are kept, and come back when you open this "
                                       "project in the studio again."));
    if (ok && unsaved == UNSAVED_LOST)
        terminal_print(stderr, MESSAGE("packgen: warning: your unsaved changes could not be kept, as no "
                                       "folder for them could be written; save before you stop the studio"));
    return status;
}
