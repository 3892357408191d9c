#include "studio/requests/studio.h"

#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/pipeline/sheet_memory.h"
#include "studio/preview/page_message.h"
#include "studio/requests/opening.h"
#include "studio/requests/routes.h"
#include "studio/requests/state.h"

#include <stdio.h>
#include <string.h>

#define STATUS_OK 200
#define STATUS_REFUSED 400
#define STATUS_MISSING 404
#define STATUS_CONFLICT 409
#define STATUS_NO_MEMORY 507

enum effect {
    EFFECT_NONE,     /* reads the session as it is, or leaves it alone */
    EFFECT_LOOK,     /* catches up with the disk, and replies with the state */
    EFFECT_CHANGE,   /* needs the present revision, and replies with the state */
    EFFECT_WRITE,    /* the same, for one that must know of every file as it is now */
    EFFECT_DOWNLOAD, /* the same, with a reply of its own */
};

/* A closing * stands for the rest of the path. */
static const struct route {
    const char *method, *path;
    bool (*answer)(struct exchange *exchange);
    enum effect effect;
} routes[] = {
    {"GET", "/", get_page, EFFECT_NONE},
    {"GET", "/web/*", get_web_file, EFFECT_NONE},
    {"GET", "/api/setup", get_setup, EFFECT_NONE},
    {"GET", "/api/state", NULL, EFFECT_LOOK},
    {"GET", "/api/state/*", NULL, EFFECT_LOOK},
    {"GET", "/api/source/*", get_source, EFFECT_NONE},
    {"GET", "/api/yaml/*", get_yaml, EFFECT_NONE},
    {"GET", "/api/manifest", get_manifest, EFFECT_NONE},
    {"GET", "/api/outline", get_outline, EFFECT_NONE},
    {"GET", "/api/lock", get_lock, EFFECT_NONE},
    {"GET", "/sheets/*", get_sheet, EFFECT_NONE},
    {"GET", "/frames/*", get_frames, EFFECT_NONE},
    {"GET", "/files/*", get_file, EFFECT_NONE},
    {"GET", "/api/video/*", get_video, EFFECT_NONE},
    {"POST", "/api/upload/*", post_upload, EFFECT_NONE},
    {"POST", "/api/video/*", post_video, EFFECT_NONE},
    {"POST", "/api/tag-picture", post_tag_picture, EFFECT_NONE},
    {"POST", "/api/relative", post_relative, EFFECT_NONE},
    {"POST", "/api/edit", post_edit, EFFECT_CHANGE},
    {"POST", "/api/remove", post_remove, EFFECT_CHANGE},
    {"POST", "/api/read", post_read, EFFECT_CHANGE},
    {"POST", "/api/add-state", post_add_state, EFFECT_CHANGE},
    {"POST", "/api/add-tag", post_add_tag, EFFECT_CHANGE},
    {"POST", "/api/typeface", post_typeface, EFFECT_CHANGE},
    {"POST", "/api/add", post_add, EFFECT_CHANGE},
    {"POST", "/api/undo", post_undo, EFFECT_CHANGE},
    {"POST", "/api/redo", post_redo, EFFECT_CHANGE},
    {"POST", "/api/revert", post_revert, EFFECT_CHANGE},
    {"POST", "/api/demo", post_demo, EFFECT_CHANGE},
    {"POST", "/api/new", post_new, EFFECT_CHANGE},
    {"POST", "/api/open", post_open, EFFECT_CHANGE},
    {"POST", "/api/save", post_save, EFFECT_WRITE},
    {"POST", "/api/resolve", post_resolve, EFFECT_WRITE},
    {"POST", "/api/check", post_check, EFFECT_WRITE},
    {"POST", "/api/deliver", post_deliver, EFFECT_WRITE},
    {"POST", "/api/deliver/done", post_deliver_done, EFFECT_CHANGE},
    {"POST", "/api/build", post_build, EFFECT_WRITE},
    {"POST", "/api/download/*", post_download, EFFECT_DOWNLOAD},
};

static const struct route *find_route(struct exchange *exchange) {
    const struct request *request = exchange->request;
    const char *method = text_equal(request->method, "HEAD") ? "GET" : request->method;
    for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
        size_t length = strcspn(route->path, "*");
        if (text_equal(method, route->method) && strncmp(request->path, route->path, length) == 0 &&
            (route->path[length] || !request->path[length])) {
            exchange->rest = request->path + length;
            return route;
        }
    }
    return NULL;
}

static void catch_up(struct exchange *exchange, bool with_every_file) {
    exchange_resume(exchange);
    if (opening_catch_up(exchange) || with_every_file || !exchange->session.view) {
        exchange_refresh(exchange);
        exchange_commit(exchange);
        exchange_resume(exchange);
    }
}

/* A request that was cancelled or ran out of memory may already have stored its new version in the draft.
 * This stores the version that is still open. */
static void restore_draft(void *context) {
    struct session *session = context;
    session->kept = draft_keep(session->draft, &session->project);
}

static bool follow(struct exchange *exchange, const struct route *route) {
    struct studio *studio = exchange->studio;
    if (route->effect == EFFECT_NONE) {
        /* A page may ask for a picture of a studio that has been started again. */
        if (!studio->session.view && route->answer != get_page && route->answer != get_web_file &&
            route->answer != get_setup && text_equal(route->method, "GET"))
            catch_up(exchange, true);
        return route->answer(exchange);
    }
    catch_up(exchange, route->effect != EFFECT_CHANGE);
    if (route->effect == EFFECT_LOOK)
        return reply_json(exchange->reply,
                          state_since(exchange, state_revision_number(exchange, exchange->rest)));

    size_t revision = state_revision_number(exchange, json_get_string(exchange->body, "revision"));
    if (revision < exchange->session.edited_at)
        return exchange_refuse(
            exchange, "stale",
            "the project has changed since this page last showed it, so nothing was done; look "
            "at it again");
    if (route->effect == EFFECT_CHANGE)
        cancel_open(exchange->host->cancel);
    bool ok = route->answer(exchange);
    if (ok && !exchange->is_finished)
        exchange_refresh(exchange);
    if (cancel_close(exchange->host->cancel)) {
        restore_draft(&studio->session);
        return exchange_refuse(exchange, "cancelled", "%s", MESSAGE_CANCELLED);
    }
    if (!ok)
        return false;
    if (route->effect != EFFECT_DOWNLOAD)
        reply_json(exchange->reply, state_since(exchange, revision));
    exchange_commit(exchange);
    return true;
}

static void refuse(struct reply *reply, unsigned status, const char *code, const char *message) {
    reply_json(reply, json_pack("{s:o, s:s}", "error", page_message(message, NULL), "code", code));
    reply->status = status;
    reply->lasting = false;
}

void studio_refuse(struct reply *reply, unsigned status, const char *message) {
    refuse(reply, status, "refused", message);
}

static void explain_refusal(struct exchange *exchange) {
    const char *code = exchange->code ? exchange->code : "refused", *message = MESSAGE("that cannot be done");
    for (size_t i = exchange->diag.count; i-- > 0;) {
        const struct diagnostic *item = &exchange->diag.items[i];
        if (item->severity == SEVERITY_ERROR)
            message = item->file
                          ? message_format(&exchange->arena, "%s: %s", path_name(item->file), item->message)
                          : item->message;
    }
    refuse(exchange->reply,
           text_equal(code, "refused")   ? STATUS_REFUSED
           : text_equal(code, "missing") ? STATUS_MISSING
                                         : STATUS_CONFLICT,
           code, message);
}

static void answer(void *context) {
    struct exchange *exchange = context;
    exchange_start(exchange);
    const struct route *route = find_route(exchange);
    exchange->reply->status = STATUS_OK;
    if (!(route ? follow(exchange, route)
                : exchange_refuse(exchange, "missing", "the studio has no such thing; reload the page")))
        explain_refusal(exchange);
    exchange->is_answered = true;
    exchange_end(exchange);
}

void studio_answer(struct studio *studio, const struct request *request, struct reply *reply) {
    struct exchange exchange = {.studio = studio, .request = request, .reply = reply};
    bool finished = host_attempt(studio->options.host, answer, &exchange);
    cancel_close(studio->options.host->cancel);
    if (exchange.is_locked)
        folder_unlock(studio->options.host, exchange.lock);
    if (finished || exchange.is_answered)
        return;
    /* Nothing from here on may need memory that is not there. */
    buffer_free(&reply->body);
    const char *message =
        MESSAGE("there is not enough memory for that; your work is kept, so try smaller or fewer pictures");
    char *text = NULL;
    if (asprintf(&text, "{\"error\":{\"kind\":\"%s\",\"arguments\":[]},\"code\":\"memory\"}",
                 message + strlen(MESSAGE_MARK)) < 0)
        text = NULL;
    size_t size = text ? strlen(text) : 0;
    *reply = (struct reply){STATUS_NO_MEMORY, "application/json", {(uint8_t *)text, size, size}, false};
    host_attempt(studio->options.host, restore_draft, &studio->session);
}

static const char *keep_text(struct studio *studio, const char *text) {
    return text ? arena_keep(&studio->arena, mem_string(text)) : NULL;
}

struct studio *studio_open(const struct studio_options *options, struct diag *diag) {
    struct studio *studio = mem_alloc(1, sizeof *studio);
    studio->options = *options;
    studio->options.project = NULL;
    studio->options.work_folder = keep_text(studio, options->work_folder);
    studio->options.suggested_folder = keep_text(studio, options->suggested_folder);
    studio->options.run = keep_text(studio, options->run);
    studio->drafts = (struct draft_options){options->host, studio->options.work_folder, options->try_lock};
    studio->memory = (struct view_memory){sheet_memory_new(), .progress = options->progress,
                                          .progress_context = options->progress_context};
    if (options->work_folder)
        studio->memory.cache_folder = arena_keep(&studio->arena, path_join(options->work_folder, "cache"));
    if (opening_load(&studio->drafts, options->project, &studio->session.project, &studio->session.draft,
                     diag)) {
        studio->session.kept = true;
        studio->session.project.always_kept = options->always_kept;
        return studio;
    }
    studio_close(studio);
    return NULL;
}

enum unsaved_work studio_close(struct studio *studio) {
    if (!studio)
        return UNSAVED_NONE;
    struct session *session = &studio->session;
    enum unsaved_work work = !session->draft || !project_is_unsaved(&session->project) ? UNSAVED_NONE
                             : draft_keep(session->draft, &session->project)           ? UNSAVED_KEPT
                                                                                       : UNSAVED_LOST;
    view_free(session->view);
    draft_close(session->draft, work != UNSAVED_NONE);
    project_free(&session->project);
    sheet_memory_free(studio->memory.sheets);
    strmap_free(&studio->memory.backgrounds);
    input_cache_free(&studio->memory.inputs);
    arena_free(&studio->arena);
    free(studio);
    return work;
}
