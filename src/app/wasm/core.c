/* The studio on a host in memory, as WebAssembly. src/web/standalone/core.js calls it, and gives the
 * functions that it imports. */
#include "base/util/memory_host.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/zip_write.h"
#include "studio/requests/studio.h"
#include "studio/session/draft.h"

#include <jansson.h>
#include <string.h>

#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

/* The linker exports no static function, and no C file calls these. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"

/* The bytes are the page's to read only during the call. */
IMPORT("reply") void page_reply(unsigned status, const char *type, const uint8_t *body, size_t size);
IMPORT("changed") void page_changed(const char *path, bool removed, const uint8_t *contents, size_t size);
IMPORT("progress") void page_progress(size_t done, size_t total);

/* Throws. The page then drops this whole instance, and starts another from the files as they were. */
IMPORT("exhausted") _Noreturn void page_exhausted(void);

struct core {
    struct host *host;
    struct studio *studio;
    int64_t told; /* the moment up to which the page knows the files */
};

void mem_exhausted(void) {
    page_exhausted();
}

EXPORT("allocate") void *allocate(size_t size) {
    return mem_check(malloc(size));
}

EXPORT("release") void release(void *block) {
    free(block);
}

EXPORT("upload_limit") size_t upload_limit(void) {
    return MOST_UPLOAD_BYTES;
}

EXPORT("start") struct core *start(void) {
    json_set_alloc_funcs(allocate, free);
    struct core *core = mem_alloc(1, sizeof *core);
    core->host = memory_host_new(NULL);
    return core;
}

/* The page's own changes come back from `tell_changes` like any other. */
EXPORT("write_file")
void write_file(struct core *core, const char *path, const uint8_t *contents, size_t size) {
    file_write_with_folders(core->host, path, (struct bytes){contents, size}, WRITE_QUICK);
}

EXPORT("remove_file") void remove_file(struct core *core, const char *path) {
    file_remove(core->host, path);
}

static void tell_change(void *wanted, const struct memory_change *change) {
    if (wanted && change->kind != FILE_FOLDER)
        page_changed(change->path, change->kind == FILE_MISSING, change->contents.data,
                     change->contents.size);
}

/* Tells of each file that changed since the last call, or, if they are not `wanted`, passes over them. */
EXPORT("tell_changes") void tell_changes(struct core *core, bool wanted) {
    core->told = memory_host_changes(core->host, core->told, tell_change, wanted ? core : NULL);
}

static void tell_progress(void *context, size_t done, size_t total) {
    (void)context;
    page_progress(done, total);
}

static void send_reply(struct reply *reply) {
    page_reply(reply->status, reply->type, reply->body.data, reply->body.size);
    buffer_free(&reply->body);
}

static void open_studio(struct core *core, const char *project, const char *work_folder, const char *run,
                        bool always_kept) {
    const struct studio_options options = {.host = core->host,
                                           .project = project,
                                           .work_folder = work_folder,
                                           .suggested_folder = project,
                                           .run = run,
                                           .one_project = true,
                                           .always_kept = always_kept,
                                           .progress = tell_progress};
    struct diag diag = {0};
    folder_make(core->host, project);
    core->studio = studio_open(&options, &diag);
    if (!core->studio) {
        struct reply reply = {0};
        studio_refuse(&reply, 500,
                      diag.count ? diag.items[0].message : MESSAGE("the project cannot be opened"));
        send_reply(&reply);
    }
    diag_free(&diag);
}

/* These two reply only if they fail. */
EXPORT("open_kept")
void open_kept(struct core *core, const char *project, const char *work_folder, const char *run) {
    open_studio(core, project, work_folder, run, true);
}

EXPORT("open_folder")
void open_folder(struct core *core, const char *project, const char *work_folder, const char *run) {
    open_studio(core, project, work_folder, run, false);
}

/* Replies with the folder of that project's draft. */
EXPORT("draft_folder") void draft_folder(struct core *core, const char *project, const char *work_folder) {
    (void)core;
    char *manifest = path_join(project, "manifest.yml"), *folder = draft_folder_for(work_folder, manifest, 1);
    page_reply(200, "text/plain", (const uint8_t *)folder, strlen(folder));
    free(folder);
    free(manifest);
}

static void gather_file(void *files, const struct memory_change *change) {
    if (change->kind == FILE_REGULAR)
        fileset_put(files, change->contents, "%s", change->path + strlen("/"));
}

/* Replies with a zip of every file, unless that fails. */
EXPORT("zip_files") void zip_files(struct core *core) {
    struct fileset files = {0};
    struct diag diag = {0};
    struct reply reply = {200, "application/zip", {0}, false};
    memory_host_changes(core->host, 0, gather_file, &files);
    if (zip_write(&files, &reply.body, &diag))
        send_reply(&reply);
    diag_free(&diag);
    fileset_free(&files);
}

EXPORT("answer")
void answer(struct core *core, const char *method, const char *path, const uint8_t *body, size_t size) {
    struct reply reply = {0};
    studio_answer(core->studio, &(struct request){method, path, {body, size}}, &reply);
    send_reply(&reply);
}
