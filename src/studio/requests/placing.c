/* Finds a place in the project for each file of a drop. */
#include "base/util/path.h"
#include "pack/manifest/pattern.h"
#include "studio/requests/drop.h"
#include "studio/requests/uploads.h"

#include <string.h>

static bool is_update(const struct drop *self, const char *path, const char *label) {
    return text_equal(drop_label(self, path), label) &&
           strmap_get(&self->updates, drop_in_project(self, label), NULL);
}

/* Whether the project has nothing at that path, or has this very file or its older version there. */
static bool may_go_to(struct drop *self, const char *path, const char *label) {
    struct host *host = self->exchange->session.view->host;
    const char *target = drop_in_project(self, label);
    if (file_kind(host, target) == FILE_MISSING && !file_is_link(host, target))
        return !strmap_get(&self->folded, arena_keep(self->arena, pattern_fold(label)), NULL) &&
               !json_is_string(json_object_get(self->editor.version->files, label));
    return is_update(self, path, label) || drop_is_same(self, path, target);
}

/* A folder of the drop joins the project's of that name, unless that is the output folder, a link or a file.
 */
static const char *with_usable_folders(struct drop *self, const char *label) {
    struct host *host = self->exchange->session.view->host;
    for (const char *end = strchr(label, '/'); end; end = strchr(end + 1, '/')) {
        const char *folder = arena_format(self->arena, "%.*s", (int)(end - label), label),
                   *path = drop_in_project(self, folder);
        enum file_kind kind = file_kind(host, path);
        if (text_equal(folder, "dist") || file_is_link(host, path) ||
            (kind != FILE_MISSING && kind != FILE_FOLDER))
            return with_usable_folders(self, arena_format(self->arena, "%s-new%s", folder, end));
    }
    return label;
}

/* The path with a number after its first `stem` bytes. */
static const char *numbered(struct drop *self, const char *label, size_t stem, int copy) {
    return with_usable_folders(
        self,
        copy == 1 ? label : arena_format(self->arena, "%.*s-%d%s", (int)stem, label, copy, label + stem));
}

/* Puts files that belong together into the version, and sets each to its path in the project. `folder` holds
 * them all and must hold nothing else; or it is NULL, and they all have the stem of the first. */
static bool place(struct drop *self, const char **files, size_t count, const char **folder) {
    const char *first = drop_label(self, files[0]), *ending = strrchr(path_name(first), '.');
    size_t stem = folder   ? strlen(drop_label(self, *folder))
                  : ending ? (size_t)(ending - first)
                           : strlen(first);
    struct host *host = self->exchange->session.view->host;
    int copy = 0;
    for (bool fits = false; !fits;) {
        const char *start = drop_in_project(self, numbered(self, first, stem, ++copy));
        const char *holder =
            folder ? arena_format(self->arena, "%.*s", (int)(strlen(start) - strlen(first + stem)), start)
                   : NULL;
        fits = !holder || !file_kind(host, holder) || file_kind(host, start);
        for (size_t i = 0; fits && i < count; i++)
            fits = may_go_to(self, files[i], numbered(self, drop_label(self, files[i]), stem, copy));
        if (fits && folder)
            *folder = holder;
    }
    for (size_t i = 0; i < count; i++) {
        const char *label = numbered(self, drop_label(self, files[i]), stem, copy), *path = files[i];
        files[i] = drop_in_project(self, label);
        if (file_kind(host, files[i]) != FILE_MISSING && !is_update(self, path, label))
            continue;
        json_t *name = drop_read(self, path)
                           ? draft_add_file(self->exchange->session.draft, label,
                                            buffer_bytes(&self->contents), &self->exchange->diag)
                           : NULL;
        if (!name)
            return false;
        json_object_set_new(self->editor.version->files, label, name);
        strmap_add(&self->folded, arena_keep(self->arena, pattern_fold(label)));
    }
    return true;
}

static bool place_base_folder(struct drop *self, const char **folder) {
    struct strings labels = {0};
    uploads_list(self->store, *folder, &labels);
    const char **files = arena_alloc(self->arena, labels.count, sizeof *files);
    for (size_t i = 0; i < labels.count; i++)
        files[i] = drop_join(self, *folder, labels.items[i]);
    bool ok = labels.count && place(self, files, labels.count, folder);
    strings_free(&labels);
    return ok;
}

static bool place_item(struct drop *self, struct intake_item *item) {
    if (item->kind == INTAKE_BASE && file_kind(self->store, item->files[0]) == FILE_FOLDER)
        return place_base_folder(self, item->files);
    if (item->folder)
        return place(self, item->files, item->file_count, &item->folder);
    const char *pair[] = {item->files[0], item->mcmeta};
    bool ok = place(self, pair, item->mcmeta ? 2 : 1, NULL);
    item->files[0] = pair[0];
    item->mcmeta = pair[1];
    for (size_t i = 1; ok && i < item->file_count; i++)
        ok = place(self, &item->files[i], 1, NULL);
    return ok;
}

bool placing_apply(struct drop *self) {
    struct intake *intake = &self->intake;
    bool ok = true;
    json_t *pending = project_pending_files(&self->exchange->session.project, self->editor.version), *name;
    const char *label;
    json_object_foreach(pending, label, name) {
        if (json_is_string(name))
            strmap_add(&self->folded, arena_keep(self->arena, pattern_fold(label)));
    }
    json_decref(pending);
    /* Zips and videos stay behind in the uploads, where no pattern finds them. */
    intake->origin_count = 0;
    for (size_t i = 0; ok && i < intake->count; i++)
        ok = place_item(self, &intake->items[i]);
    return ok;
}
