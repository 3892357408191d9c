#include "pack/pipeline/folder_update.h"

#include "base/util/ledger.h"
#include "base/util/limits.h"
#include "base/util/path.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct change {
    const char *staged; /* NULL for a link, whose file is written where it is */
    const char *target;
    struct bytes contents;
};

struct work {
    struct folder_update *update;
    struct host *host;
    const char *state, *staging, *ledger_path;
    struct ledger old, new;
    struct ledger others; /* of the other packs in the folder, as they share some files */
    struct change *changes;
    size_t change_count, staged_count;
    struct strmap ready_folders;
    struct strmap inputs; /* by identity; filled when first needed */
    struct buffer found;  /* what is on disk at the path in hand */
    size_t foreign_count;
    struct arena arena;
    struct diag *diag;
};

static bool check(struct work *self, int error, const char *path) {
    return !error || diag_error_in(self->diag, path, "cannot write here: %s", file_problem(error));
}

static const char *identity_of(struct work *self, const char *path) {
    struct file_status status;
    file_status(self->host, path, &status);
    return arena_format(&self->arena, "%" PRIx64 " %" PRIx64, status.identity.volume, status.identity.number);
}

static bool is_input(struct work *self, const char *path) {
    const struct strings *inputs = self->update->inputs;
    if (!self->inputs.count)
        for (size_t i = 0; i < inputs->count; i++)
            strmap_add(&self->inputs, identity_of(self, inputs->items[i]));
    return strmap_get(&self->inputs, identity_of(self, path), NULL);
}

/* Someone else's file, or ours with their edits, is in the way. It is copied before it is replaced. */
static bool keep_foreign(struct work *self, const char *target) {
    if (is_input(self, target))
        return diag_error_in(self->diag, target,
                             "the build reads this file and would replace it; choose another folder with -o, "
                             "or another pack `name`");
    const char *label = arena_keep(&self->arena, ledger_rescue_path(target, buffer_bytes(&self->found)));
    const char *copy = arena_keep(&self->arena, path_join(self->update->folder, label));
    if (!check(self, file_write_with_folders(self->host, copy, buffer_bytes(&self->found), WRITE_QUICK),
               copy))
        return false;
    if (!self->foreign_count++)
        diag_warning_at(
            self->diag, &(struct place){.file = target},
            "this file is not as packgen left it, and is replaced; each such file is kept in %s/replaced",
            self->state);
    return true;
}

static void warn_of_replacing_served(struct work *self, const char *target) {
    struct file_status status;
    if (file_status(self->host, target, &status) == 0 && status.has_other_names)
        diag_warning_at(self->diag, &(struct place){.file = target},
                        "this file has a hard link, which keeps the old pack; if players get that one, "
                        "make it a symbolic link");
    if (is_input(self, target))
        diag_warning_at(self->diag, &(struct place){.file = target},
                        "the build reads its own last result, so removed emoji never leave it; "
                        "name another pack as the `base`");
}

/* Finds out now what would otherwise stop the renaming halfway. */
static bool prepare_folder(struct work *self, const char *target) {
    const char *folder = arena_keep(&self->arena, path_folder(target));
    if (!strmap_add(&self->ready_folders, folder))
        return true;
    return check(self, folder_make(self->host, folder), folder) &&
           check(self, folder_check_writable(self->host, folder), folder);
}

static bool stage(struct work *self, struct change *change, enum write_mode mode) {
    change->staged = arena_format(&self->arena, "%s/%zu", self->staging, self->staged_count++);
    return check(self, file_write(self->host, change->staged, change->contents, mode), change->target);
}

static bool prepare_change(struct work *self, struct change *change, enum write_mode mode) {
    if (!file_is_link(self->host, change->target))
        return prepare_folder(self, change->target) && stage(self, change, mode);
    const char *real = arena_keep(&self->arena, file_real_path(self->host, change->target));
    return !real || prepare_folder(self, real);
}

static bool prepare(struct work *self, const struct file *file) {
    const char *target = arena_keep(&self->arena, path_join(self->update->folder, file->path));
    ledger_add(&self->new, file->path, file->bytes);
    int error = file_read(self->host, target, MAX_IMAGE_BYTES, &self->found);
    struct bytes found = buffer_bytes(&self->found);
    if (!error && bytes_equal(found, file->bytes))
        return true;
    if (!error && file_is_held(self->host, target))
        error = EBUSY;
    if (error != ENOENT && !check(self, error, target))
        return false;
    if (!error && !ledger_has(&self->old, file->path, found) &&
        !ledger_has(&self->others, file->path, found) && !keep_foreign(self, target))
        return false;
    bool replaces_served = !error && file->bytes.data == self->update->served;
    if (replaces_served)
        warn_of_replacing_served(self, target);
    struct change change = {.target = target, .contents = file->bytes};
    if (!prepare_change(self, &change, replaces_served ? WRITE_DURABLE : WRITE_QUICK))
        return false;
    APPEND(self->changes, self->change_count, change);
    return true;
}

static bool put_in_place(struct work *self, const struct change *change) {
    int error = change->staged ? file_move(self->host, change->staged, change->target) : EXDEV;
    /* A plugin's folder may be a link to a server on another disk. */
    return check(
        self, error == EXDEV ? file_write(self->host, change->target, change->contents, WRITE_ATOMIC) : error,
        change->target);
}

static int depth_of(const char *path) {
    int depth = 1;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

static void remove_stale(struct work *self, const char *path) {
    char *target = arena_keep(&self->arena, path_join(self->update->folder, path));
    if (fileset_find(self->update->files, path) || strmap_get(&self->others.listed, path, NULL) ||
        file_read(self->host, target, MAX_IMAGE_BYTES, &self->found) != 0 ||
        !ledger_has(&self->old, path, buffer_bytes(&self->found)) || is_input(self, target))
        return;
    int error = file_remove(self->host, target);
    if (error) {
        diag_warning_at(self->diag, &(struct place){.file = target}, "cannot remove this old file: %s",
                        file_problem(error));
        return;
    }
    self->update->removed++;
    const char *relative = target + strlen(target) - strlen(path);
    for (char *slash; (slash = strrchr(relative, '/'));) {
        *slash = '\0';
        if (depth_of(relative) <= self->update->lasting_depth ||
            folder_remove_if_empty(self->host, target) != 0)
            break;
    }
}

static bool replace_files(struct work *self) {
    struct folder_update *update = self->update;
    ledger_read(self->host, &self->old, self->ledger_path);
    ledger_read_all(self->host, &self->others, update->folder, self->ledger_path);
    for (size_t i = 0; i < update->files->count; i++)
        if (!prepare(self, &update->files->files[i]))
            return false;

    /* The ledger knows both versions while they change places. */
    ledger_parse(&self->old, buffer_bytes(&self->new.text));
    struct change during = {.target = self->ledger_path, .contents = buffer_bytes(&self->old.text)};
    struct change after = {.target = self->ledger_path, .contents = buffer_bytes(&self->new.text)};
    if (!stage(self, &during, WRITE_QUICK) || !stage(self, &after, WRITE_QUICK) ||
        !put_in_place(self, &during) ||
        (update->first && !put_in_place(self, &(struct change){.target = update->first->path,
                                                               .contents = update->first->bytes})))
        return false;
    for (; update->written < self->change_count; update->written++)
        if (!put_in_place(self, &self->changes[update->written]))
            return false;
    for (size_t i = 0; i < self->old.paths.count; i++)
        remove_stale(self, self->old.paths.items[i]);
    return put_in_place(self, &after);
}

bool folder_update(struct folder_update *update, struct diag *diag) {
    struct work self = {.update = update, .host = update->host, .diag = diag};
    self.state = arena_keep(&self.arena, path_join(update->folder, LEDGER_FOLDER));
    self.staging = arena_keep(&self.arena, path_join(self.state, "drafts"));
    self.ledger_path = arena_keep(&self.arena, ledger_path(update->folder, update->ledger_name));
    bool ok = check(&self, folder_make(self.host, self.state), update->folder);
    if (ok) {
        intptr_t lock = folder_lock(self.host, self.state);
        folder_remove(self.host, self.staging);
        ok = check(&self, folder_make(self.host, self.staging), update->folder) && replace_files(&self);
        folder_remove(self.host, self.staging);
        folder_unlock(self.host, lock);
    }
    ledger_free(&self.old);
    ledger_free(&self.new);
    ledger_free(&self.others);
    strmap_free(&self.ready_folders);
    strmap_free(&self.inputs);
    buffer_free(&self.found);
    free(self.changes);
    arena_free(&self.arena);
    return ok;
}
