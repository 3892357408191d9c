#include "pack/pipeline/folder_update.h"

#include "base/util/ledger.h"
#include "base/util/limits.h"
#include "base/util/path.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define STAGED_ENDING ".packgen-new"

struct change {
    const char *staged; /* NULL for a link, whose file is written where it is */
    const char *target;
    struct bytes contents;
    bool is_config;
};

struct work {
    struct folder_update *update;
    struct host *host;
    const char *state, *staging, *ledger_path;
    struct ledger old, new;
    struct ledger renamed; /* the part of `old` that is from earlier ledgers */
    struct ledger others;  /* of the other packs in the folder, as they share some files */
    struct change *changes;
    size_t change_count;
    struct strings staged;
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

/* Copies the file that is in `found`. */
static bool rescue(struct work *self, const char *target) {
    const char *label = arena_keep(&self->arena, ledger_rescue_path(target, buffer_bytes(&self->found)));
    const char *copy = arena_keep(&self->arena, path_join(self->update->folder, label));
    return self->update->dry_run ||
           check(self, file_write_with_folders(self->host, copy, buffer_bytes(&self->found), WRITE_QUICK),
                 copy);
}

/* Someone else's file, or ours with their edits, is in the way. It is copied before it is replaced. */
static bool keep_foreign(struct work *self, const char *target) {
    if (is_input(self, target))
        return diag_error_in(self->diag, target,
                             "the build reads this file and would replace it; choose another folder with -o, "
                             "or another pack `name`");
    if (!rescue(self, target))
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

static uint64_t disk_of(struct work *self, const char *path) {
    struct file_status status;
    file_status(self->host, path, &status);
    return status.identity.volume;
}

/* A plugin's folder may be a link to another disk. A file for it waits beside its place, so that a full disk
 * shows before anything is replaced. */
static bool stage(struct work *self, struct change *change, enum write_mode mode) {
    const char *folder = arena_keep(&self->arena, path_folder(change->target));
    char *staged = disk_of(self, folder) == disk_of(self, self->staging)
                       ? mem_format("%s/%zu", self->staging, self->staged.count)
                       : mem_format("%s" STAGED_ENDING, change->target);
    strings_add(&self->staged, staged);
    change->staged = staged;
    return check(self, file_write(self->host, staged, change->contents, mode), change->target);
}

static bool prepare_change(struct work *self, struct change *change, enum write_mode mode) {
    if (self->update->dry_run)
        return true;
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
    struct change change = {.target = target,
                            .contents = file->bytes,
                            .is_config = self->update->is_live && text_ends_with(target, ".yml")};
    if (!prepare_change(self, &change, replaces_served ? WRITE_DURABLE : WRITE_QUICK))
        return false;
    APPEND(self->changes, self->change_count, change);
    return true;
}

static bool put_in_place(struct work *self, const struct change *change) {
    int error = change->staged ? file_move(self->host, change->staged, change->target) : EXDEV;
    /* Two mounts of one disk look alike, but no file moves between them. */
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

/* An edited file stays, and the ledger goes on listing it. That of a renamed pack would put the pack there
 * twice, so it is moved away. */
static bool may_remove_edited(struct work *self, const char *path, const char *target) {
    if (!self->update->is_live)
        return false;
    const struct place place = {.file = target};
    if (strmap_get(&self->renamed.listed, path, NULL) && rescue(self, target)) {
        diag_warning_at(self->diag, &place,
                        "this edited file is from the pack's earlier name, and is moved to %s/replaced",
                        self->state);
        return true;
    }
    diag_warning_at(self->diag, &place,
                    "the pack no longer has this file, but it was edited, so it stays; remove it yourself");
    ledger_add(&self->new, path, (struct bytes){0});
    return false;
}

static void remove_stale(struct work *self, const char *path) {
    char *target = arena_keep(&self->arena, path_join(self->update->folder, path));
    if (fileset_find(self->update->files, path) || strmap_get(&self->others.listed, path, NULL) ||
        file_read(self->host, target, MAX_IMAGE_BYTES, &self->found) != 0 || is_input(self, target) ||
        (!ledger_has(&self->old, path, buffer_bytes(&self->found)) && !may_remove_edited(self, path, target)))
        return;
    if (self->update->dry_run) {
        self->update->removed++;
        return;
    }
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

static const char *earlier_ledger(struct work *self, size_t index) {
    return arena_keep(&self->arena,
                      ledger_path(self->update->folder, self->update->earlier_ledgers.items[index]));
}

static bool prepare_all(struct work *self) {
    struct folder_update *update = self->update;
    struct strmap own = {0};
    strmap_add(&own, self->ledger_path);
    for (size_t i = 0; i < update->earlier_ledgers.count; i++) {
        ledger_read(self->host, &self->renamed, earlier_ledger(self, i));
        strmap_add(&own, earlier_ledger(self, i));
    }
    ledger_read(self->host, &self->old, self->ledger_path);
    ledger_parse(&self->old, buffer_bytes(&self->renamed.text));
    ledger_read_all(self->host, &self->others, update->folder, &own);
    strmap_free(&own);
    for (size_t i = 0; i < update->files->count; i++)
        if (!prepare(self, &update->files->files[i]))
            return false;
    return true;
}

static void remove_all_stale(struct work *self) {
    for (size_t i = 0; i < self->old.paths.count; i++)
        remove_stale(self, self->old.paths.items[i]);
}

static bool replace_files(struct work *self) {
    struct folder_update *update = self->update;
    /* The ledger knows both versions while they change places. */
    ledger_parse(&self->old, buffer_bytes(&self->new.text));
    struct change during = {.target = self->ledger_path, .contents = buffer_bytes(&self->old.text)};
    struct change after = {.target = self->ledger_path, .contents = buffer_bytes(&self->new.text)};
    if (!stage(self, &during, WRITE_QUICK) || !stage(self, &after, WRITE_QUICK) ||
        !put_in_place(self, &during) ||
        (update->first && !put_in_place(self, &(struct change){.target = update->first->path,
                                                               .contents = update->first->bytes})))
        return false;
    /* Configs go last, so that none ever names a sheet that is not there. */
    for (int configs = 0; configs <= 1; configs++) {
        for (size_t i = 0; i < self->change_count; i++) {
            if (self->changes[i].is_config == configs && !put_in_place(self, &self->changes[i]))
                return false;
        }
    }
    remove_all_stale(self);
    if (self->new.text.size != after.contents.size)
        after = (struct change){.target = self->ledger_path, .contents = buffer_bytes(&self->new.text)};
    if (!put_in_place(self, &after))
        return false;
    for (size_t i = 0; i < update->earlier_ledgers.count; i++)
        file_remove(self->host, earlier_ledger(self, i));
    return true;
}

static bool write_folder(struct work *self) {
    if (!check(self, folder_make(self->host, self->state), self->update->folder))
        return false;
    intptr_t lock = folder_lock(self->host, self->state);
    folder_remove(self->host, self->staging);
    bool ok = check(self, folder_make(self->host, self->staging), self->update->folder) &&
              prepare_all(self) && replace_files(self);
    for (size_t i = 0; !ok && i < self->staged.count; i++)
        file_remove(self->host, self->staged.items[i]);
    folder_remove(self->host, self->staging);
    folder_unlock(self->host, lock);
    return ok;
}

bool folder_update(struct folder_update *update, struct diag *diag) {
    struct work self = {.update = update, .host = update->host, .diag = diag};
    self.state = arena_keep(&self.arena, path_join(update->folder, LEDGER_FOLDER));
    self.staging = arena_keep(&self.arena, path_join(self.state, "drafts"));
    self.ledger_path = arena_keep(&self.arena, ledger_path(update->folder, update->ledger_name));
    bool ok = update->dry_run ? prepare_all(&self) : write_folder(&self);
    if (ok && update->dry_run)
        remove_all_stale(&self);
    update->written = self.change_count;
    strings_free(&self.staged);
    ledger_free(&self.renamed);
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
