#include "studio/requests/drop.h"

#include "base/util/path.h"
#include "studio/preview/page_message.h"

#include <string.h>

bool drop_is_as(const struct drop *self, const char *word) {
    return self->as && text_equal(self->as, word);
}

const char *drop_join(const struct drop *self, const char *folder, const char *path) {
    return arena_keep(self->arena, path_join(folder, path));
}

const char *drop_label(const struct drop *self, const char *path) {
    size_t length = strlen(self->root);
    return text_starts_with(path, self->root) && path[length] == '/' ? path + length + 1 : path;
}

const char *drop_in_project(const struct drop *self, const char *label) {
    return drop_join(self, arena_keep(self->arena, path_folder(self->exchange->session.project.path)), label);
}

void drop_leave_out(struct drop *self, const char *file, const char *reason) {
    json_array_append_new(
        exchange_list(self->exchange, "left_out"),
        json_pack("{s:o, s:o}", "file", json_text(file), "reason", page_message(reason, NULL)));
}

json_t *drop_tell_added(struct drop *self, const char *as, const char *other) {
    json_t *added =
        json_pack("{s:s, s:[], s:[], s:s?, s:[]}", "as", as, "files", "ids", "other", other, "notes");
    json_array_append_new(exchange_list(self->exchange, "added"), added);
    return added;
}

void added_append(json_t *added, const char *list, const char *text) {
    json_array_append_new(json_object_get(added, list), page_message(text, NULL));
}

bool drop_read(struct drop *self, const char *path) {
    int error = file_read(self->store, path, MAX_IMAGE_BYTES, &self->contents);
    return !error || exchange_refuse(self->exchange, "refused", "cannot read %s: %s", drop_label(self, path),
                                     file_problem(error));
}

void drop_free(struct drop *self) {
    intake_free(&self->intake);
    strmap_free(&self->folded);
    strmap_free(&self->updates);
    buffer_free(&self->contents);
}
