#include "studio/requests/drop.h"

#include "base/util/memory_host.h"
#include "base/util/path.h"
#include "project/edit/pattern_edit.h"
#include "studio/preview/page_message.h"

#include <string.h>

bool drop_is_as(const struct drop *self, const char *word) {
    return self->as && text_equal(self->as, word);
}

bool drop_says(const struct drop *self, const char *flag) {
    return json_is_true(json_object_get(self->exchange->body, flag));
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

bool drop_move(struct drop *self, const char **path, const char *label) {
    const char *target = drop_join(self, self->root, label);
    if (text_equal(*path, target))
        return true;
    if (file_kind(self->store, target) != FILE_MISSING && !file_same(self->store, *path, target))
        return false;
    folder_make_for(self->store, target);
    if (file_move(self->store, *path, target))
        return false;
    *path = target;
    return true;
}

bool drop_read(struct drop *self, const char *path) {
    int error = file_read(self->store, path, MAX_IMAGE_BYTES, &self->contents);
    return !error || exchange_refuse(self->exchange, "refused", "cannot read %s: %s", drop_label(self, path),
                                     file_problem(error));
}

bool drop_is_same(struct drop *self, const char *path, const char *target) {
    struct buffer there = {0};
    bool same = !file_read(self->exchange->session.view->host, target, MAX_IMAGE_BYTES, &there) &&
                !file_read(self->store, path, MAX_IMAGE_BYTES, &self->contents) &&
                bytes_equal(buffer_bytes(&there), buffer_bytes(&self->contents));
    buffer_free(&there);
    return same;
}

struct host *drop_host(const struct drop *self) {
    const struct session *session = &self->exchange->session;
    return draft_host_for(session->draft, &session->project, self->editor.version, (struct bytes){0});
}

void drop_exclude_files(struct drop *self, const struct intake_item *item) {
    struct host *host = drop_host(self);
    struct pattern_edit patterns = {0};
    struct diag shown_later = {0};
    bool ok = pattern_edit_open(&patterns, host, self->exchange->session.project.path, &self->editor.document,
                                &shown_later);
    for (size_t i = 0; ok && i < item->file_count; i++)
        if (!drop_is_as(self, "replacement") || !strmap_get(&self->holders, item->files[i], NULL))
            pattern_edit_exclude(&patterns, editor_label(&self->editor, item->files[i]));
    pattern_edit_free(&patterns);
    diag_free(&shown_later);
    memory_host_free(host);
}

void drop_free(struct drop *self) {
    intake_free(&self->intake);
    strmap_free(&self->folded);
    strmap_free(&self->updates);
    strmap_free(&self->holders);
    strings_free(&self->holder_names);
    buffer_free(&self->contents);
}
