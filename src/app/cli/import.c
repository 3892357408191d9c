#include "project/import/import.h"
#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/quote.h"

#include <errno.h>

static bool lies_within(struct host *host, const char *folder, const char *path, struct arena *arena) {
    while (file_kind(host, folder) == FILE_MISSING && !text_equal(folder, path_name(folder)))
        folder = arena_keep(arena, path_folder(folder));
    const char *inner =
        arena_keep(arena, file_real_path(host, file_kind(host, folder) == FILE_MISSING ? "." : folder));
    const char *outer = arena_keep(arena, file_real_path(host, path));
    return inner && outer &&
           text_starts_with(arena_keep(arena, path_join(inner, "")), arena_keep(arena, path_join(outer, "")));
}

/* A file that is already as it would be, as after an import that was cut short, is not in the way. */
static bool check_room(struct host *host, const char *path, struct bytes contents, struct diag *diag) {
    struct buffer found = {0};
    int error = file_read(host, path, MAX_IMAGE_BYTES, &found);
    bool is_free = error ? error == ENOENT : bytes_equal(buffer_bytes(&found), contents);
    buffer_free(&found);
    return is_free || diag_error_in(diag, path, "this exists already; choose an empty folder with -o");
}

static bool write_project(struct host *host, const struct fileset *files, const char *folder,
                          struct arena *arena, struct diag *diag) {
    for (size_t i = files->count; i--;)
        if (!check_room(host, arena_keep(arena, path_join(folder, files->files[i].path)),
                        files->files[i].bytes, diag))
            return false;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = arena_keep(arena, path_join(folder, files->files[i].path));
        int error = file_write_with_folders(host, path, files->files[i].bytes, WRITE_ATOMIC);
        if (error)
            return diag_error_in(diag, path, "cannot write here: %s", file_problem(error));
    }
    return true;
}

static void print_list(const char *heading, const struct strings *items) {
    if (items->count)
        terminal_line("%s", heading);
    for (size_t i = 0; i < items->count; i++)
        terminal_line("  %s", items->items[i]);
}

int command_import(struct arguments *arguments) {
    const char *folder = ".";
    if (!arguments_parse(arguments, (const struct option[]){{"output", 'o', .value = &folder}, {0}}, 1, 1))
        return EXIT_USAGE;
    struct host *host = arguments->host;
    const char *path = arguments->operands[0];
    struct import import = {0};
    struct arena arena = {0};
    struct diag diag = {0};
    if (lies_within(host, folder, path, &arena))
        diag_error_in(&diag, folder,
                      "this lies within %s, which must stay as it is; choose another folder with -o", path);
    else if (import_make(host, &import, path, &diag))
        write_project(host, &import.files, folder, &arena, &diag);
    int status = terminal_report(&diag, stdout);
    if (status == EXIT_DONE) {
        const char *manifest = arena_keep(&arena, path_join(folder, IMPORT_MANIFEST));
        terminal_line("Wrote %s with %zu {animation|animations}.", manifest, import.count);
        terminal_line("Next: packgen build %s", quote_shell(&arena, manifest));
        print_list(MESSAGE("Before the new pack goes on the server, remove these from it:"),
                   &import.old_files);
        print_list(
            MESSAGE(
                "Remove these shaders too. If they have other effects, make their pack the `base` instead:"),
            &import.old_shaders);
    }
    import_free(&import);
    arena_free(&arena);
    return status;
}
