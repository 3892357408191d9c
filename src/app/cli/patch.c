#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "base/util/limits.h"
#include "base/util/path.h"
#include "base/util/zip_write.h"
#include "game/patch/whole_pack.h"
#include "game/releases/base_pack.h"
#include "game/releases/pack_read.h"
#include "game/verify/verify.h"

#include <sha1.h>
#include <string.h>

/* Beside the pack, as a plugin writes its own zip again on every reload. */
static const char *default_output(struct host *host, const char *pack, struct arena *arena) {
    const char *path = arena_keep(arena, path_tidy(pack));
    if (file_kind(host, path) == FILE_FOLDER && path_name(path)[0] == '.')
        path = arena_keep(arena, file_real_path(host, path));
    path = path ? path : "pack";
    int length = (int)(strlen(path) - (text_ends_with(path, ".zip") ? strlen(".zip") : 0));
    return arena_format(arena, "%.*s_patched.zip", length, path);
}

static bool make_zip(struct host *host, const char *path, enum base_keeps keeps, struct buffer *zip,
                     struct strings *notes, struct diag *diag) {
    struct fileset as_read = {0}, files = {0};
    bool ok = pack_read(host, path, &as_read, diag) && base_adopt(&files, &as_read, keeps, notes, diag) &&
              patch_whole_pack(&files, notes, diag) && zip_write(&files, zip, diag) &&
              (zip->size <= MAX_PACK_BYTES || pack_refuse_size(diag));
    if (ok)
        verify_and_warn(&files, diag);
    fileset_free(&files);
    fileset_free(&as_read);
    return ok;
}

static void print_result(const char *output, struct bytes zip, const struct strings *notes) {
    char sha1[SHA1_DIGEST_STRING_LENGTH];
    terminal_line("Wrote %s: %zu KiB", output, (zip.size + 1023) / 1024);
    terminal_line("SHA-1 %s", SHA1Data(zip.data, zip.size, sha1));
    for (size_t i = 0; i < notes->count; i++)
        terminal_line("%s", notes->items[i]);
    terminal_line("Use this zip in its place, and patch again whenever the pack is made anew.");
}

int command_patch(struct arguments *arguments) {
    const char *output = NULL;
    if (!arguments_parse(arguments, (const struct option[]){{"output", 'o', .value = &output}, {0}}, 1, 1))
        return EXIT_USAGE;
    if (output && !text_ends_with(output, ".zip")) {
        arguments_refuse(arguments, "-o needs the name of a .zip to write, not %s", output);
        return EXIT_USAGE;
    }
    struct host *host = arguments->host;
    const char *path = arguments->operands[0];
    struct arena arena = {0};
    struct buffer zip = {0};
    struct strings notes = {0};
    struct diag own = {0}, diag = {0};
    output = output ? output : default_output(host, path, &arena);
    bool ok =
        make_zip(host, path, file_same(host, path, output) ? KEEP_ALL : KEEP_PUBLIC, &zip, &notes, &own);
    diag_relay(&diag, &own, &(struct place){.file = path}, NULL);
    int error = ok ? file_write_with_folders(host, output, buffer_bytes(&zip), WRITE_ATOMIC) : 0;
    if (error)
        diag_error_in(&diag, output, "cannot write here: %s", file_problem(error));
    int status = terminal_report(&diag, stdout);
    if (status == EXIT_DONE)
        print_result(output, buffer_bytes(&zip), &notes);
    diag_free(&own);
    strings_free(&notes);
    buffer_free(&zip);
    arena_free(&arena);
    return status;
}
