/* Puts a zip's files into a folder with the zip's name, or into one with a number too if that belongs to
 * other pictures. A folder that holds an older version of the zip is updated. */
#include "project/intake/collection.h"

#include "base/util/limits.h"
#include "base/util/path.h"
#include "pack/manifest/added_record.h"

#include <errno.h>
#include <string.h>

#define MOST_FOLDERS_TRIED 100
#define STAGING_FOLDER LEDGER_FOLDER "-unpacking"

/* What is at the place of one of the zip's files. */
enum found {
    FOUND_NOTHING,
    FOUND_SAME,
    FOUND_OLDER,    /* as an earlier zip had it */
    FOUND_EDITED,   /* the user has changed it, and the zip has not */
    FOUND_CONFLICT, /* both have */
    FOUND_OTHER,    /* a file that no zip is known to have given */
    FOUND_OBSTACLE, /* a link, which could lead anywhere, or something that cannot be read */
    FOUND_KINDS
};

struct unpacking {
    struct collection *collection;
    struct host *host;
    const char *zip;
    const struct fileset *files;
    const char *holder; /* of the zip's folder and of the record */
    bool zip_is_in_holder;
    struct ledger record;
    const char **labels; /* of each file, from the holder, in the folder that was looked at last */
    enum found *found;
    size_t counts[FOUND_KINDS];
    struct arena arena;
};

static const char *in_holder(struct unpacking *self, const char *label) {
    return arena_keep(&self->arena, path_join(self->holder, label));
}

static bool passes_a_link(struct unpacking *self, const char *label) {
    char *rest = mem_string(label);
    bool is_link = false;
    for (char *end = rest + strlen(rest); end && !is_link; end = strrchr(rest, '/')) {
        *end = '\0';
        char *path = path_join(self->holder, rest);
        is_link = file_is_link(self->host, path);
        free(path);
    }
    free(rest);
    return is_link;
}

static enum found look_at(struct unpacking *self, const char *label, struct bytes wanted,
                          struct buffer *there) {
    int error = file_read(self->host, in_holder(self, label), MAX_IMAGE_BYTES, there);
    if ((error && error != ENOENT) || passes_a_link(self, label))
        return FOUND_OBSTACLE;
    if (error || bytes_equal(buffer_bytes(there), wanted))
        return error ? FOUND_NOTHING : FOUND_SAME;
    if (ledger_has(&self->record, label, buffer_bytes(there)))
        return FOUND_OLDER;
    if (ledger_has(&self->record, label, wanted))
        return FOUND_EDITED;
    return strmap_get(&self->record.listed, label, NULL) ? FOUND_CONFLICT : FOUND_OTHER;
}

/* `skipped` is the length of what to leave off each path. With `until_unlike` it stops at the first file that
 * is not there as it is in the zip. */
static void look_in(struct unpacking *self, const char *folder, size_t skipped, bool until_unlike) {
    struct buffer there = {0};
    memset(self->counts, 0, sizeof self->counts);
    for (size_t i = 0; i < self->files->count && !(until_unlike && self->counts[FOUND_SAME] < i); i++) {
        const struct file *file = &self->files->files[i];
        self->labels[i] = arena_keep(&self->arena, path_join(folder, file->path + skipped));
        self->found[i] = look_at(self, self->labels[i], file->bytes, &there);
        self->counts[self->found[i]]++;
    }
    buffer_free(&there);
}

/* A zip that lies where the earlier one lay may have new files. Nobody else's file is ever replaced. */
static bool may_use_folder(const struct unpacking *self) {
    const size_t *counts = self->counts;
    bool is_in_place = self->zip_is_in_holder && strmap_get(&self->record.listed, path_name(self->zip), NULL);
    bool has_new_file = counts[FOUND_OTHER] || (counts[FOUND_NOTHING] && !is_in_place);
    return !counts[FOUND_OBSTACLE] &&
           (counts[FOUND_NOTHING] == self->files->count ||
            intake_is_next_version(counts[FOUND_SAME] || counts[FOUND_EDITED], has_new_file));
}

static bool must_write(const struct unpacking *self, size_t index) {
    return self->found[index] == FOUND_NOTHING || self->found[index] == FOUND_OLDER;
}

static const char *staged_path(struct unpacking *self, size_t index) {
    return in_holder(self, arena_format(&self->arena, STAGING_FOLDER "/%zu", index));
}

/* Every file is written to a hidden folder before any is moved into place, so a full disk or a kill leaves no
 * file cut off. After an error, `*failed` is the file that it was about. */
static int write_files(struct unpacking *self, size_t *failed) {
    const char *staging = in_holder(self, STAGING_FOLDER);
    int error = 0;
    folder_remove(self->host, staging);
    for (size_t i = 0; !error && i < self->files->count; *failed = i++)
        if (must_write(self, i))
            error = file_write_with_folders(self->host, staged_path(self, i), self->files->files[i].bytes,
                                            WRITE_QUICK);
    for (size_t i = 0; !error && i < self->files->count; *failed = i++) {
        if (!must_write(self, i))
            continue;
        const char *path = in_holder(self, self->labels[i]);
        error = collection_prepare_write(self->collection, path, self->holder, true);
        error = error ? error : file_move(self->host, staged_path(self, i), path);
    }
    folder_remove(self->host, staging);
    return error;
}

static bool write_all_or_none(struct unpacking *self) {
    struct intake *intake = self->collection->intake;
    size_t made = intake->made.count, replaced = intake->replaced_count, failed = 0;
    int error = write_files(self, &failed);
    if (!error)
        return true;
    struct intake own = {
        .made = {made < intake->made.count ? intake->made.items + made : NULL, intake->made.count - made},
        .replaced = replaced < intake->replaced_count ? intake->replaced + replaced : NULL,
        .replaced_count = intake->replaced_count - replaced};
    intake_undo(self->host, &own);
    for (size_t i = replaced; i < intake->replaced_count; i++)
        intake->replaced[i].copy = NULL;
    collection_leave_out(self->collection, self->zip, "cannot unpack it to %s: %s",
                         in_holder(self, self->labels[failed]), file_problem(error));
    return false;
}

static void add_files(struct unpacking *self, struct bytes contents) {
    struct ledger fresh = {0};
    if (self->zip_is_in_holder)
        ledger_add(&fresh, path_name(self->zip), contents);
    for (size_t i = 0; i < self->files->count; i++) {
        const struct file *file = &self->files->files[i];
        const char *path = in_holder(self, self->labels[i]);
        if (self->found[i] == FOUND_CONFLICT || self->found[i] == FOUND_OTHER) {
            collection_leave_out(
                self->collection, arena_keep(&self->arena, path_join(self->zip, file->path)),
                "%s differs from it, and may be your own work; to take the zip's, delete that "
                "and add the zip again",
                path);
            continue;
        }
        ledger_add(&fresh, self->labels[i], file->bytes);
        struct collected *added =
            text_ends_with(path, ".mcmeta") ? NULL : collection_add(self->collection, path);
        if (added && self->found[i] == FOUND_OLDER)
            added->is_probed = false;
    }
    collection_write_record(self->collection, self->holder, &fresh, &self->record);
    ledger_free(&fresh);
}

/* From the holder; NULL if there is none. It leaves `labels` and `found` set for that folder. */
static const char *choose_folder(struct unpacking *self) {
    look_in(self, ".", 0, true);
    const char *stem = arena_keep(&self->arena, path_stem(self->zip));
    stem = stem[strspn(stem, ".")] ? stem + strspn(stem, ".") : "pictures";
    const char *own_folder = arena_format(&self->arena, "%s/", stem);
    size_t skipped = strlen(own_folder);
    for (size_t i = 0; i < self->files->count; i++)
        skipped = text_starts_with(self->files->files[i].path, own_folder) ? skipped : 0;
    if (self->counts[FOUND_SAME] == self->files->count)
        return skipped ? stem : ".";
    for (int number = 1; number <= MOST_FOLDERS_TRIED; number++) {
        const char *folder = number == 1 ? stem : arena_format(&self->arena, "%s_%d", stem, number);
        look_in(self, folder, skipped, false);
        if (may_use_folder(self))
            return folder;
    }
    collection_leave_out(
        self->collection, self->zip,
        "there is no folder that its files can go in; unpack it yourself and add the folder");
    return NULL;
}

const char *collection_place_zip(struct collection *collection, const char *zip, struct bytes contents,
                                 const struct fileset *files) {
    struct unpacking self = {collection, collection->request->host, zip, .files = files};
    const char *project = collection->request->project;
    const char *way = arena_keep(&self.arena, file_relative_path(self.host, project, zip));
    self.zip_is_in_holder = way && path_is_contained(way);
    self.holder = self.zip_is_in_holder ? arena_keep(&self.arena, path_folder(zip)) : project;
    self.labels = arena_alloc(&self.arena, files->count, sizeof *self.labels);
    self.found = arena_alloc(&self.arena, files->count, sizeof *self.found);
    added_record_read(self.host, self.holder, &self.record);
    const char *folder = choose_folder(&self), *place = NULL;
    if (folder && write_all_or_none(&self)) {
        add_files(&self, contents);
        place = arena_format(&collection->intake->arena, "%s",
                             text_equal(folder, ".") ? self.holder : in_holder(&self, folder));
    }
    ledger_free(&self.record);
    arena_free(&self.arena);
    return place;
}
