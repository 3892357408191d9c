#include "studio/requests/saving.h"

#include "base/util/ledger.h"
#include "base/util/path.h"
#include "studio/requests/opening.h"
#include "studio/requests/routes.h"
#include "studio/session/clashes.h"
#include "studio/session/released.h"

#include <errno.h>
#include <string.h>

/* One file that a save has touched, and what it held. */
struct touch {
    const char *path;
    struct bytes before; /* `data` is NULL if it was missing */
};

struct save {
    struct exchange *exchange;
    struct host *host;
    const char *folder;
    struct touch *touches;
    size_t count;
    struct strings made_folders;
};

static bool fail(struct save *save, const char *path, int error) {
    return exchange_refuse(save->exchange, "refused", "cannot save %s: %s", path, file_problem(error));
}

/* Makes the folders on the way to a path in the project. None may be a link, which could lead out of it. */
static bool make_way(struct save *save, const char *label) {
    struct arena *arena = &save->exchange->arena;
    if (!path_is_contained(label))
        return exchange_refuse(save->exchange, "refused",
                               "%s is outside the project's folder; remove it and add it again", label);
    for (const char *end = label; end; end = *end ? end + 1 : NULL) {
        end += strcspn(end, "/");
        const char *path = arena_keep(
            arena, path_join(save->folder, arena_format(arena, "%.*s", (int)(end - label), label)));
        if (file_is_link(save->host, path))
            return exchange_refuse(
                save->exchange, "refused",
                "cannot save %s, as %s is a link and the studio writes only inside the project; "
                "move the link away",
                label, path);
        if (!*end || file_kind(save->host, path) == FILE_FOLDER)
            continue;
        int error = folder_make(save->host, path);
        if (error)
            return fail(save, path, error);
        strings_add(&save->made_folders, mem_string(path));
    }
    return true;
}

/* False, after a refusal, if a file is there and cannot be read. */
static bool read_before(struct save *save, const char *path, struct bytes *before) {
    struct buffer contents = {0};
    int error = file_read(save->host, path, MAX_IMAGE_BYTES, &contents);
    size_t size = contents.size;
    const uint8_t *data = arena_keep(&save->exchange->arena, buffer_take(&contents));
    *before = error ? (struct bytes){0} : (struct bytes){data, size};
    return !error || error == ENOENT || fail(save, path, error);
}

/* Contents whose `data` is NULL remove the file. */
static bool put(struct save *save, const char *path, struct bytes before, struct bytes contents) {
    if (!before.data == !contents.data && bytes_equal(before, contents))
        return true;
    int error =
        contents.data ? file_write(save->host, path, contents, WRITE_ATOMIC) : file_remove(save->host, path);
    if (!error)
        APPEND(save->touches, save->count, (struct touch){path, before});
    return !error || fail(save, path, error);
}

static bool set_aside(struct save *save, const char *label, struct bytes contents) {
    struct arena *arena = &save->exchange->arena;
    const char *copy = arena_keep(arena, ledger_rescue_path(label, contents));
    const char *path = arena_keep(arena, path_join(save->folder, copy));
    struct bytes before;
    return make_way(save, copy) && read_before(save, path, &before) && put(save, path, before, contents);
}

static struct bytes bytes_of_file(struct buffer *contents) {
    return buffer_bytes(contents);
}

/* A picture of the draft. False after a refusal. */
static bool read_mine(struct exchange *exchange, const char *label, const json_t *name,
                      struct buffer *contents) {
    return !draft_read_file(exchange->session.draft, json_string_value(name), contents) ||
           exchange_refuse(exchange, "refused",
                           "the studio's copy of %s is lost or damaged; remove it and add it again", label);
}

static bool save_file(struct save *save, const char *label, json_t *name) {
    struct exchange *exchange = save->exchange;
    struct session *session = &exchange->session;
    const char *path = arena_keep(&exchange->arena, path_join(save->folder, label));
    struct bytes before;
    if (!make_way(save, label) || !read_before(save, path, &before))
        return false;
    struct buffer mine = {0};
    bool ok = json_is_null(name) || read_mine(exchange, label, name, &mine);
    const json_t *history = json_object_get(session->project.written, label);
    json_t *first = history       ? json_incref(json_array_get(history, 0))
                    : before.data ? draft_add_file(session->draft, label, before, &exchange->diag)
                                  : json_null();
    bool is_lost = before.data && !draft_names(json_string_value(name), before) &&
                   !draft_names(json_string_value(json_array_get(history, 1)), before);
    ok = ok && first && (!is_lost || set_aside(save, label, before)) &&
         put(save, path, before, json_is_null(name) ? (struct bytes){0} : bytes_of_file(&mine));
    json_object_set_new_nocheck(session->project.written, label, json_pack("[o?, O]", first, name));
    buffer_free(&mine);
    return ok;
}

static bool save_files(struct save *save, json_t *pending, bool removals) {
    const char *label;
    json_t *name;
    json_object_foreach(pending, label, name) {
        if (json_is_null(name) == removals && !save_file(save, label, name))
            return false;
    }
    return true;
}

static bool save_text(struct save *save, const char *path, struct bytes contents) {
    struct bytes before;
    return read_before(save, path, &before) && put(save, path, before, contents);
}

static void take_back(struct save *save) {
    for (size_t i = save->count; i-- > 0;) {
        if (save->touches[i].before.data)
            file_write(save->host, save->touches[i].path, save->touches[i].before, WRITE_ATOMIC);
        else
            file_remove(save->host, save->touches[i].path);
    }
    for (size_t i = save->made_folders.count; i-- > 0;)
        folder_remove_if_empty(save->host, save->made_folders.items[i]);
}

static struct save save_start(struct exchange *exchange) {
    return (struct save){exchange, exchange->host,
                         .folder = arena_keep(&exchange->arena, path_folder(exchange->session.project.path))};
}

/* Unless `ok`, puts back what was written. Returns `ok`. */
static bool save_end(struct save *save, bool ok) {
    if (!ok)
        take_back(save);
    free(save->touches);
    strings_free(&save->made_folders);
    return ok;
}

static bool save_project(struct save *save) {
    struct exchange *exchange = save->exchange;
    struct project *project = &exchange->session.project;
    const struct view *view = exchange->session.view;
    const struct version *version = project_version(project);
    json_t *pending = project_pending_files(project, version);
    /* At every moment the manifest on disk has all its pictures. */
    bool ok = save_files(save, pending, false) && save_text(save, project->path, version->text) &&
              save_text(save, arena_keep(&exchange->arena, lock_path_for(project->path)), view->lock) &&
              save_files(save, pending, true);
    if (ok) {
        project->saved.lock = project_hash(view->lock);
        project->renamed = false;
        project_set_lock(project, version->lock, view->lock, view->lock_ids);
        project_mark_saved(project, project_hash(version->text));
    }
    json_decref(pending);
    return ok;
}

bool saving_write(struct exchange *exchange) {
    struct save save = save_start(exchange);
    return save_end(&save, save_project(&save));
}

static void lock_folder(struct exchange *exchange) {
    if (!exchange->is_locked)
        exchange->lock = folder_lock(
            exchange->host, arena_keep(&exchange->arena, path_folder(exchange->session.project.path)));
    exchange->is_locked = true;
}

/* A build may have changed the lock file while this waited for its turn. */
static void take_folder(struct exchange *exchange) {
    lock_folder(exchange);
    if (opening_catch_up(exchange))
        exchange_refresh(exchange);
}

bool saving_prepare(struct exchange *exchange) {
    const struct project *project = &exchange->session.project;
    if (!project->placed)
        return exchange_refuse(exchange, "needs_folder",
                               "the project has no folder yet; choose one to save it in");
    take_folder(exchange);
    json_t *clashes = clashes_find(exchange->host, project);
    const char *changed =
        project->conflict ? path_name(project->path) : json_string_value(json_array_get(clashes, 0));
    bool ok =
        !changed ||
        exchange_refuse(
            exchange, "conflict",
            "%s was changed by something else while you worked on it; choose which version to keep", changed);
    json_decref(clashes);
    return ok;
}

bool saving_before_delivery(struct exchange *exchange) {
    const struct session *session = &exchange->session;
    /* With errors there is nothing to deliver. */
    if (!session->project.placed || session->project.always_kept || session->view->errors ||
        !session->view->is_assigned)
        return true;
    return saving_prepare(exchange) && saving_write(exchange);
}

/* A failure loses nothing yet: the project keeps the characters, and counts as unsaved. */
void saving_write_released(struct exchange *exchange) {
    struct project *project = &exchange->session.project;
    if (!project->placed)
        return;
    struct arena *arena = &exchange->arena;
    const char *path = arena_keep(arena, lock_path_for(project->path));
    lock_folder(exchange);
    struct buffer contents = {0};
    int error = file_read(exchange->host, path, MAX_IMAGE_BYTES, &contents);
    const struct bytes before = {error ? NULL : (const uint8_t *)buffer_string(&contents), contents.size};
    bool is_as_seen = project_hash(before) == project->saved.lock;
    struct bytes after = project_lock(project)->text;
    if (!is_as_seen || project->conflict || project_is_edited(project))
        after = released_keep(arena, before, after, false);
    if ((!error || error == ENOENT) && after.data &&
        (bytes_equal(before, after) || !file_write(exchange->host, path, after, WRITE_ATOMIC)) && is_as_seen)
        project->saved.lock = project_hash(after);
    buffer_free(&contents);
}

/* The first file of a project that a folder has already with other contents, or NULL. */
static const char *file_in_the_way(struct exchange *exchange, const char *folder) {
    const struct project *project = &exchange->session.project;
    json_t *files = json_pack("{s:n, s:n}", "manifest.yml", "manifest.lock"), *name;
    json_object_update(files, project_version(project)->files);
    struct buffer contents = {0};
    const char *label, *found = NULL;
    json_object_foreach(files, label, name) {
        const char *path = arena_keep(&exchange->arena, path_join(folder, label));
        if (!found && file_kind(exchange->host, path) &&
            (file_read(exchange->host, path, MAX_IMAGE_BYTES, &contents) ||
             !draft_names(json_string_value(name), buffer_bytes(&contents))))
            found = path;
    }
    buffer_free(&contents);
    json_decref(files);
    return found;
}

/* Undo must not bring another project into this one's folder. */
static void forget_other_projects(struct project *project) {
    size_t lock = project_version(project)->lock;
    for (size_t i = project->count; i-- > 0;) {
        if (project->versions[i]->lock != lock) {
            project_remove(project, i);
            project->at -= i < project->at;
        }
    }
}

static bool save_in(struct exchange *exchange, const char *typed) {
    struct session *session = &exchange->session;
    if (*typed == '~')
        return exchange_refuse(exchange, "refused", "only a shell knows ~; type the folder's whole path");
    const char *taken = file_in_the_way(exchange, typed);
    if (taken)
        return exchange_refuse(exchange, "refused",
                               "%s is there already; choose an empty folder, or a new one", taken);
    int error = folder_make(exchange->host, typed);
    const char *folder = error ? NULL : arena_keep(&exchange->arena, file_real_path(exchange->host, typed));
    if (!folder)
        return exchange_refuse(exchange, "refused", "cannot make the folder %s: %s", typed,
                               file_problem(error ? error : ENOENT));
    char *path = path_join(folder, "manifest.yml");
    free(session->project.path);
    session->project.path = path;
    session->project.placed = true;
    forget_other_projects(&session->project);
    if (!saving_write(exchange))
        return false;
    struct draft *before = session->draft;
    session->draft = draft_open(&exchange->studio->drafts, path, false);
    draft_move_files(before, session->draft);
    before->has_record = false;
    return true;
}

bool post_save(struct exchange *exchange) {
    const char *folder = exchange->session.project.placed ? NULL : opening_typed_folder(exchange);
    return folder ? save_in(exchange, folder) : saving_prepare(exchange) && saving_write(exchange);
}

/* Beside the file, under a name that no file has. */
static bool back_up(struct save *save, const char *file, struct bytes contents, const char *ending) {
    struct exchange *exchange = save->exchange;
    const char *path = arena_format(&exchange->arena, "%s.%s", file, ending);
    for (int copy = 2; file_kind(save->host, path) || file_is_link(save->host, path); copy++)
        path = arena_format(&exchange->arena, "%s.%s%d", file, ending, copy);
    json_array_append_new(exchange_list(exchange, "backups"), json_text(path));
    return put(save, path, (struct bytes){0}, contents);
}

/* Writes a new picture of a version that is given up: where its manifest looks for it, or else beside that.
 */
static bool leave_picture(struct save *save, const char *label, const json_t *name) {
    const char *path = arena_keep(&save->exchange->arena, path_join(save->folder, label));
    struct buffer mine = {0};
    struct bytes there;
    bool ok = !json_is_string(name) || (make_way(save, label) && read_before(save, path, &there) &&
                                        read_mine(save->exchange, label, name, &mine) &&
                                        (there.data && !bytes_equal(there, buffer_bytes(&mine))
                                             ? back_up(save, path, bytes_of_file(&mine), "mine")
                                             : put(save, path, there, bytes_of_file(&mine))));
    buffer_free(&mine);
    return ok;
}

static bool take_manifest_on_disk(struct save *save) {
    const struct project *project = &save->exchange->session.project;
    json_t *pending = project_pending_files(project, project_version(project)), *name;
    const char *label;
    bool ok = back_up(save, project->path, project_version(project)->text, "mine");
    json_object_foreach(pending, label, name) {
        ok = ok && leave_picture(save, label, name);
    }
    json_decref(pending);
    return ok && opening_revert(save->exchange, "resolve");
}

/* The rest of the work stays as it is. */
static bool take_pictures_on_disk(struct save *save, const json_t *clashes) {
    struct project *project = &save->exchange->session.project;
    struct version *version = version_copy(project_version(project), project_version(project)->text);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(clashes); i++) {
        const char *label = json_string_value(json_array_get(clashes, i));
        ok = leave_picture(save, label, json_object_get(version->files, label));
        json_object_del(version->files, label);
        json_object_del(project->written, label);
    }
    exchange_push(save->exchange, version, "resolve");
    return ok;
}

static bool save_mine(struct save *save, const json_t *clashes) {
    const struct project *project = &save->exchange->session.project;
    struct bytes theirs;
    bool ok = !project->conflict ||
              (read_before(save, project->path, &theirs) && back_up(save, project->path, theirs, "theirs"));
    for (size_t i = 0; ok && i < json_array_size(clashes); i++) {
        const char *label = json_string_value(json_array_get(clashes, i)),
                   *path = arena_keep(&save->exchange->arena, path_join(save->folder, label));
        ok = make_way(save, label) && read_before(save, path, &theirs) &&
             back_up(save, path, theirs, "theirs") && put(save, path, theirs, (struct bytes){0});
    }
    return ok && save_project(save);
}

bool post_resolve(struct exchange *exchange) {
    const struct project *project = &exchange->session.project;
    const char *keep = json_get_string(exchange->body, "keep");
    if (!keep || !(text_equal(keep, "mine") || text_equal(keep, "disk")))
        return exchange_refuse(exchange, "refused", "`keep` must be mine or disk");
    if (project->placed)
        take_folder(exchange);
    json_t *clashes = clashes_find(exchange->host, project);
    struct save save = save_start(exchange);
    bool ok =
        !project->conflict && !json_array_size(clashes)
            ? exchange_refuse(exchange, "refused", "the files on disk are no longer in conflict with yours")
        : text_equal(keep, "mine") ? save_mine(&save, clashes)
        : project->conflict        ? take_manifest_on_disk(&save)
                                   : take_pictures_on_disk(&save, clashes);
    json_decref(clashes);
    return save_end(&save, ok);
}
