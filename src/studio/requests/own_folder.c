/* Takes the pictures of a folder that has no manifest yet as if they had been dropped. */
#include "base/util/memory_host.h"
#include "base/util/path.h"
#include "project/edit/starter.h"
#include "project/intake/addition.h"
#include "studio/requests/drop.h"
#include "studio/requests/routes.h"

/* What the intake unpacks goes into the draft, as nothing may be written in the folder yet. */
static bool keep_made_files(struct drop *self) {
    for (size_t i = 0; i < self->intake.made.count; i++) {
        const char *path = self->intake.made.items[i], *label = drop_label(self, path);
        /* A browser refuses to write a hidden file, such as the record of what was added. */
        if (*path_name(path) != '.' && file_kind(self->store, path) == FILE_REGULAR &&
            (!drop_read(self, path) ||
             json_object_set_new(self->editor.version->files, label,
                                 draft_add_file(self->exchange->session.draft, label,
                                                buffer_bytes(&self->contents), &self->exchange->diag))))
            return false;
    }
    return true;
}

void add_own_folder(struct exchange *exchange) {
    struct project *project = &exchange->session.project;
    struct drop self = {exchange, &exchange->arena, memory_host_new(exchange->host),
                        .root = arena_keep(&exchange->arena, path_folder(project->path))};
    const struct intake_request request = {self.store, &self.root, 1, .project = self.root};
    struct intake *intake = &self.intake;
    if (intake_take(intake, &request, &exchange->diag) && intake->count) {
        starter_write(&self.contents, true);
        exchange_push(exchange, version_new(buffer_bytes(&self.contents), NULL), "add");
        const struct addition_request addition = {self.store, project->path,
                                                  .document = &self.editor.document};
        bool ok = editor_start(&self.editor, exchange) && keep_made_files(&self) &&
                  addition_apply(&addition, intake, &exchange->diag);
        editor_finish(&self.editor, ok, "add");
        if (project->at > 1)
            project_remove(project, --project->at);
        for (size_t i = 0; i < intake->left_out_count; i++)
            drop_leave_out(&self, drop_label(&self, intake->left_out[i].path), intake->left_out[i].reason);
    }
    diag_free(&exchange->diag);
    drop_free(&self);
    memory_host_free(self.store);
}
