#include "studio/requests/opening.h"

#include "base/util/embedded.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/names.h"
#include "project/edit/starter.h"
#include "studio/requests/neighbours.h"
#include "studio/requests/routes.h"
#include "studio/session/released.h"

#include <errno.h>
#include <string.h>

#define DEMO_MANIFEST "packs/demo/manifest.yml"
#define DEMO_PICTURES "assets/demo/"
#define DEMO_LIST "\nanimations:\n"

/* The manifest and the lock file as they are on disk. */
struct disk {
    struct buffer buffers[2];
    struct bytes text, lock; /* `data` is NULL for a file that is missing */
    int text_error, lock_error;
};

static int read_one(struct host *host, const char *path, size_t limit, struct buffer *buffer,
                    struct bytes *bytes) {
    int error = file_read(host, path, limit, buffer);
    *bytes = error ? (struct bytes){0} : buffer_bytes(buffer);
    return error == ENOENT ? 0 : error;
}

static void disk_read(struct host *host, const char *path, struct disk *disk) {
    *disk = (struct disk){0};
    char *lock_path = lock_path_for(path);
    disk->text_error = read_one(host, path, MAX_MANIFEST_BYTES, &disk->buffers[0], &disk->text);
    disk->lock_error = read_one(host, lock_path, 4 * MAX_JSON_BYTES, &disk->buffers[1], &disk->lock);
    free(lock_path);
}

static bool disk_check(const struct disk *disk, const char *path, struct diag *diag) {
    int error = disk->text_error ? disk->text_error : disk->lock_error;
    return !error ||
           diag_error_in(diag, path,
                         disk->text_error ? "cannot read the manifest: %s" : "cannot read the lock file: %s",
                         file_problem(error));
}

static void disk_free(struct disk *disk) {
    buffer_free(&disk->buffers[0]);
    buffer_free(&disk->buffers[1]);
}

/* With no text, the version is that of a new project. */
static struct version *version_of(struct bytes text, const struct version *earlier) {
    struct buffer starter = {0};
    if (!text.data)
        starter_write(&starter, false);
    struct version *version = version_new(text.data ? text : buffer_bytes(&starter), earlier);
    buffer_free(&starter);
    return version;
}

static void start_project(struct project *project, const struct disk *disk) {
    project_push(project, version_of(disk->text, NULL), NULL);
    project->written = json_object();
    project->replaceable = json_object();
    project->saved.lock = project_hash(disk->lock);
    project_set_lock(project, 0, disk->lock, NULL);
    project_mark_saved(project, project_hash(disk->text));
}

static void open_placeless(const struct draft_options *options, bool resume, struct project *project,
                           struct draft **draft) {
    *draft = draft_open(options, NULL, resume);
    *project = (struct project){.path = mem_format("%s/project/manifest.yml", (*draft)->folder)};
    if (!draft_load(*draft, project))
        start_project(project, &(struct disk){0});
}

/* The malloc'ed absolute path of the manifest that is meant, or NULL after an error. */
static char *find_manifest(struct host *host, const char *typed, struct diag *diag) {
    char *path = manifest_path_for(host, typed), *holder = path_folder(path),
         *folder = file_real_path(host, holder);
    /* Only a folder with nothing like a manifest starts a new project. */
    char *as_text = mem_format("%s.txt", path), *as_yaml = text_replace(path, ".yml", ".yaml");
    bool is_new = file_kind(host, typed) == FILE_FOLDER && !file_kind(host, path) &&
                  !file_kind(host, as_text) && !file_kind(host, as_yaml);
    struct buffer text = {0};
    char *found = (is_new || manifest_read_file(host, path, &text, diag)) && folder
                      ? path_join(folder, path_name(path))
                      : NULL;
    buffer_free(&text);
    free(as_yaml);
    free(as_text);
    free(folder);
    free(holder);
    free(path);
    return found;
}

static struct version *version_on_disk(const struct project *project, struct bytes text) {
    const struct version *saved = project->saved.version;
    struct version *version = version_of(text, project_version(project));
    if (project_hash(text) == project->saved.file) {
        json_array_clear(version->entries);
        json_array_extend(version->entries, saved->entries);
        json_object_clear(version->aliases);
        json_object_update(version->aliases, saved->aliases);
    }
    json_object_update(version->files, saved->files);
    version->lock = saved->lock;
    return version;
}

/* For unsaved work that was stored with no steps, as by version 0.1.0. */
static void let_undo_reach_disk(struct project *project, struct bytes text) {
    if (project->count > 1 || !text.data || project_hash(text) != project->saved.file ||
        !project_is_edited(project))
        return;
    struct version *unsaved = project->versions[0], *saved = version_on_disk(project, text);
    saved->lock = unsaved->lock;
    project->versions[0] = saved;
    project_push(project, unsaved, unsaved->step.action);
}

bool opening_load(const struct draft_options *options, const char *typed, struct project *project,
                  struct draft **draft, struct diag *diag) {
    if (!typed) {
        open_placeless(options, true, project, draft);
        return true;
    }
    *project = (struct project){find_manifest(options->host, typed, diag), .placed = true};
    if (!project->path)
        return false;
    struct disk disk;
    disk_read(options->host, project->path, &disk);
    bool ok = disk_check(&disk, project->path, diag);
    *draft = ok ? draft_open(options, project->path, true) : NULL;
    if (ok && draft_load(*draft, project))
        let_undo_reach_disk(project, disk.text);
    else if (ok)
        start_project(project, &disk);
    if (!ok)
        project_free(project);
    disk_free(&disk);
    return ok;
}

/* A save may have been stopped after it wrote the new pictures, but before it updated the draft. This records
 * the pictures that are on disk already. */
static void note_saved_files(struct exchange *exchange) {
    struct project *project = &exchange->session.project;
    const char *folder = arena_keep(&exchange->arena, path_folder(project->path)), *label;
    json_t *pending = project_pending_files(project, project_version(project)), *name;
    struct buffer contents = {0};
    json_object_foreach(pending, label, name) {
        if (!file_read(exchange->host, arena_keep(&exchange->arena, path_join(folder, label)),
                       MAX_IMAGE_BYTES, &contents) &&
            draft_names(json_string_value(name), buffer_bytes(&contents)))
            /* A file that was there before must not be removed by an undo. */
            json_object_set_new_nocheck(
                project->written, label,
                json_pack("[O?, O]", json_object_get(project->replaceable, label) ? name : NULL, name));
    }
    buffer_free(&contents);
    json_decref(pending);
}

static void catch_up_with_manifest(struct exchange *exchange, struct bytes text) {
    struct project *project = &exchange->session.project;
    uint64_t hash = project_hash(text);
    if (!hash) {
        /* The studio's copy is now the only one, and so is unsaved. */
        project->saved.file = project->saved.text = 0;
        project->conflict = false;
    } else if (hash == project_hash(project_version(project)->text)) {
        project->saved.file = project->saved.text = hash;
        project->conflict = false;
        note_saved_files(exchange);
        if (!project_is_edited(project))
            project_mark_saved(project, hash);
    } else if (project_is_edited(project)) {
        project->conflict = true;
    } else {
        struct version *version = version_on_disk(project, text);
        version->lock = project_version(project)->lock;
        exchange_push(exchange, version, "reload");
        project_mark_saved(project, hash);
        if (exchange->session.view)
            exchange_note(exchange, "reloaded", NULL);
    }
}

bool opening_catch_up(struct exchange *exchange) {
    struct project *project = &exchange->session.project;
    if (!project->placed)
        return false;
    struct disk disk;
    disk_read(exchange->host, project->path, &disk);
    if (!exchange->session.view && !disk.text.data && !project->saved.file && !project_is_edited(project))
        add_own_folder(exchange);
    const struct baseline before = project->saved;
    bool had_conflict = project->conflict;
    project->conflict = had_conflict && disk.text_error;
    if (!disk.text_error && project_hash(disk.text) != project->saved.file)
        catch_up_with_manifest(exchange, disk.text);
    if (!disk.lock_error && project_hash(disk.lock) != project->saved.lock) {
        project->saved.lock = project_hash(disk.lock);
        size_t index = project->saved.version->lock;
        project_set_lock(project, index,
                         released_keep(&exchange->arena, disk.lock, project->locks[index].text, true),
                         project->saved.animation_ids);
    }
    disk_free(&disk);
    return project->conflict != had_conflict || project->saved.file != before.file ||
           project->saved.lock != before.lock;
}

bool opening_revert(struct exchange *exchange, const char *action) {
    struct project *project = &exchange->session.project;
    struct disk disk;
    disk_read(exchange->host, project->path, &disk);
    bool ok = disk_check(&disk, project->path, &exchange->diag);
    if (ok) {
        struct version *version = version_on_disk(project, disk.text);
        struct bytes before = project->locks[version->lock].text;
        struct bytes lock = released_keep(&exchange->arena, disk.lock, before, false);
        if (project_hash(before) != project_hash(lock))
            version->lock = project_set_lock(project, project->lock_count, lock, NULL);
        exchange_push(exchange, version, action);
        project_mark_saved(project, project_hash(disk.text));
    }
    disk_free(&disk);
    return ok;
}

bool post_revert(struct exchange *exchange) {
    if (exchange->session.project.always_kept)
        return exchange_refuse(exchange, "refused", "nothing is unsaved here; use Undo to go back");
    return exchange->session.project.placed
               ? opening_revert(exchange, "revert")
               : exchange_refuse(exchange, "needs_folder",
                                 "the project has never been saved, so there is nothing to go back to");
}

static bool may_leave(struct exchange *exchange) {
    return !exchange->studio->options.one_project ||
           exchange_refuse(exchange, "another_project", "this studio can open no other project");
}

/* The page would otherwise keep the place that it had in the list of the project before. */
static void choose_first_emoji(struct exchange *exchange) {
    exchange_refresh(exchange);
    exchange->is_finished = true;
    const struct parts *parts = &exchange->session.view->parts;
    size_t first = 0;
    while (first < parts->count && parts->items[first]->kind != PART_EMOJI)
        first++;
    if (first < parts->count)
        json_array_append_new(exchange_list(exchange, "chosen"), json_string(parts->items[first]->id));
}

bool opening_adopt(struct exchange *exchange, const struct fileset *files, const char *manifest,
                   const char *action) {
    struct session *session = &exchange->session;
    const struct file *text = fileset_find(files, manifest);
    const struct file *lock = fileset_find(files, arena_keep(&exchange->arena, lock_path_for(manifest)));
    if (text && text->bytes.size > MAX_MANIFEST_BYTES)
        return exchange_refuse(exchange, "refused",
                               "its manifest is larger than the limit of 16 MiB; split it");
    const struct project *present = &session->project;
    bool is_empty_folder_filled = project_is_blank(present) && (files->count || present->always_kept);
    bool leaves = present->placed && !is_empty_folder_filled;
    if (leaves && !may_leave(exchange))
        return false;
    neighbours_note(exchange->studio, project_lock(present)->text);
    /* It may be an outdated copy of the project that is open. */
    const struct bytes lock_text =
        lock ? released_keep(&exchange->arena, lock->bytes, project_lock(present)->text, true)
             : (struct bytes){0};
    if (leaves) {
        struct project project;
        struct draft *draft;
        open_placeless(&exchange->studio->drafts, false, &project, &draft);
        exchange_switch(exchange, project, draft);
    }
    bool fills = project_is_blank(present);
    if (fills && !files->count)
        return true;
    struct buffer starter = {0};
    neighbours_write_starter(exchange->studio, &starter);
    struct version *version = version_of(!text              ? buffer_bytes(&starter)
                                         : text->bytes.size ? text->bytes
                                                            : bytes_of_string(""),
                                         NULL);
    buffer_free(&starter);
    version->lock = project_set_lock(
        &session->project, fills ? project_version(present)->lock : present->lock_count, lock_text, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        const struct file *file = &files->files[i];
        if (file != text && file != lock)
            ok = !json_object_set_new_nocheck(
                version->files, file->path,
                draft_add_file(session->draft, file->path, file->bytes, &exchange->diag));
    }
    exchange_push(exchange, version, action);
    if (ok)
        choose_first_emoji(exchange);
    return ok;
}

bool post_new(struct exchange *exchange) {
    return opening_adopt(exchange, &(struct fileset){0}, "manifest.yml", "new");
}

bool post_demo(struct exchange *exchange) {
    struct fileset files = {0};
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (text_starts_with(file->path, DEMO_PICTURES) && strstr(embedded_text(DEMO_MANIFEST), file->path))
            fileset_put(&files, file->bytes, "%s", path_name(file->path));
    /* Its entries go under a new project's defaults, so that pictures added later keep all their frames. */
    struct buffer text = {0};
    neighbours_note(exchange->studio, project_lock(&exchange->session.project)->text);
    neighbours_write_starter(exchange->studio, &text);
    const char *entries = strstr(embedded_text(DEMO_MANIFEST), DEMO_LIST) + strlen(DEMO_LIST);
    buffer_add_string(&text, arena_keep(&files.arena, text_replace(entries, "../../" DEMO_PICTURES, "")));
    fileset_put(&files, buffer_bytes(&text), "manifest.yml");
    bool ok = opening_adopt(exchange, &files, "manifest.yml", "demo");
    buffer_free(&text);
    fileset_free(&files);
    return ok;
}

const char *opening_typed_folder(struct exchange *exchange) {
    const char *typed = json_get_string(exchange->body, "folder");
    /* Windows copies a path with quotes around it. */
    char *text = arena_keep(&exchange->arena, text_replace(typed ? typed : "", "\"", ""));
    text = arena_keep(&exchange->arena, name_trim(text));
    return *text && *text != ' ' ? arena_keep(&exchange->arena, path_tidy(text)) : NULL;
}

bool post_open(struct exchange *exchange) {
    const struct draft_options *options = &exchange->studio->drafts;
    const char *folder = opening_typed_folder(exchange);
    if (!folder)
        return exchange_refuse(exchange, "refused", "name the folder of the project");
    if (!may_leave(exchange))
        return false;
    const char *path = arena_keep(&exchange->arena, find_manifest(exchange->host, folder, &exchange->diag));
    if (!path || text_equal(path, exchange->session.project.path))
        return path;
    struct project project;
    struct draft *draft;
    if (!opening_load(options, folder, &project, &draft, &exchange->diag))
        return false;
    neighbours_note(exchange->studio, project_lock(&exchange->session.project)->text);
    exchange_switch(exchange, project, draft);
    opening_catch_up(exchange);
    choose_first_emoji(exchange);
    return true;
}
