#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/quote.h"
#include "pack/manifest/manifest.h"
#include "project/edit/edit.h"
#include "project/edit/starter.h"
#include "project/intake/addition_report.h"

struct start {
    struct host *host;
    const char *folder, *path;
    struct intake intake;
    size_t count;
    struct strings lines;
    struct diag diag;
};

static bool save_if_it_builds(struct start *self, struct bytes text) {
    struct manifest manifest;
    struct diag own = {0};
    bool ok = manifest_parse(self->host, &manifest, self->path, text, &own);
    self->count = manifest.count;
    if (!ok)
        diag_relay(&self->diag, &own, &(struct place){.file = self->path}, MESSAGE("not written"));
    diag_free(&own);
    manifest_free(&manifest);
    int error = ok ? file_write(self->host, self->path, text, WRITE_ATOMIC) : 0;
    return error
               ? diag_error_in(&self->diag, self->path, "cannot write the manifest: %s", file_problem(error))
               : ok;
}

static bool take_pictures(struct start *self) {
    struct buffer starter = {0}, text = {0};
    struct document document;
    starter_write(&starter, true);
    const struct intake_request request = {self->host, &self->folder, 1, .project = self->folder};
    const struct addition_request addition = {self->host, self->path, .document = &document};
    const struct added *added = NULL;
    if (edit_open(&document, buffer_bytes(&starter), self->path, &self->diag) &&
        intake_take(&self->intake, &request, &self->diag))
        added = addition_apply(&addition, &self->intake, &self->diag);
    if (added) {
        addition_report_left_out(&self->intake, added, SEVERITY_WARNING, &self->diag);
        addition_report_lines(&self->intake, added, self->path, &self->lines);
    }
    bool ok = added && document_write(&document, &text, &self->diag) &&
              save_if_it_builds(self, buffer_bytes(&text));
    document_free(&document);
    buffer_free(&text);
    buffer_free(&starter);
    return ok;
}

static void start(struct start *self) {
    int error = folder_make(self->host, self->folder);
    if (error) {
        diag_error_in(&self->diag, self->path, "cannot write the manifest: %s", file_problem(error));
        return;
    }
    intptr_t lock = folder_lock(self->host, self->folder);
    if (file_kind(self->host, self->path) != FILE_MISSING || file_is_link(self->host, self->path))
        diag_error_in(
            &self->diag, self->path,
            "this manifest exists already; add to it with `packgen add`, or delete it to start again");
    else if (!take_pictures(self))
        intake_undo(self->host, &self->intake);
    folder_unlock(self->host, lock);
}

int command_init(struct arguments *arguments) {
    if (!arguments_parse(arguments, (const struct option[]){{0}}, 0, 1))
        return EXIT_USAGE;
    struct arena arena = {0};
    struct start self = {arguments->host, .folder = arguments->operand_count ? arguments->operands[0] : "."};
    const char *path = self.path = arena_keep(&arena, path_join(self.folder, "manifest.yml"));
    bool is_new = file_kind(self.host, self.folder) == FILE_MISSING;
    start(&self);
    int status = terminal_report(&self.diag, stdout);
    for (size_t i = 0; status == EXIT_DONE && i < self.lines.count; i++)
        terminal_line("%s", self.lines.items[i]);
    if (status == EXIT_DONE && self.count) {
        terminal_line("Wrote %s with %zu {animation|animations}, open to all players.", path, self.count);
        terminal_line("Next: packgen build %s", quote_shell(&arena, path));
    } else if (status == EXIT_DONE) {
        terminal_line(is_new ? "Wrote %s with no animations, as the folder did not exist until now."
                             : "Wrote %s with no animations, as there are no pictures in the folder.",
                      path);
        terminal_line("Next: put pictures in the folder, or: packgen add %s YOUR.gif",
                      quote_shell(&arena, path));
    }
    strings_free(&self.lines);
    intake_free(&self.intake);
    arena_free(&arena);
    return status;
}
