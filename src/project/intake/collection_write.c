/* Writes the files that come from zips and videos, such that a newer zip or video updates them, nobody else's
 * file is replaced, and all can be taken back. */
#include "project/intake/collection.h"

#include "base/util/limits.h"
#include "base/util/path.h"
#include "pack/manifest/added_record.h"
#include "project/intake/video_convert.h"

#include <errno.h>

/* Notes each folder that it makes, so that it can be removed again. */
static int make_folders_for(struct collection *self, const char *path) {
    struct host *host = self->request->host;
    char *folder = path_folder(path);
    if (file_kind(host, folder) != FILE_MISSING || text_equal(folder, ".") || text_equal(folder, path)) {
        free(folder);
        return 0;
    }
    int error = make_folders_for(self, folder);
    error = error ? error : folder_make(host, folder);
    if (error)
        free(folder);
    else
        strings_add(&self->intake->made, folder);
    return error;
}

int collection_prepare_write(struct collection *self, const char *path, const char *holder, bool keeps_copy) {
    struct host *host = self->request->host;
    struct intake *intake = self->intake;
    if (file_kind(host, path) == FILE_MISSING) {
        int error = make_folders_for(self, path);
        if (!error)
            strings_add(&intake->made, mem_string(path));
        return error;
    }
    struct buffer old = {0};
    int error = file_read(host, path, MAX_IMAGE_BYTES, &old);
    size_t size = old.size;
    struct replaced replaced = {arena_format(&intake->arena, "%s", path),
                                .old = {arena_keep(&intake->arena, buffer_take(&old)), size}};
    if (!error && keeps_copy) {
        const char *inner = arena_keep(&intake->arena, ledger_rescue_path(path, replaced.old));
        replaced.copy = arena_keep(&intake->arena, path_join(holder, inner));
        error = collection_prepare_write(self, replaced.copy, holder, false);
        error = error ? error : file_write(host, replaced.copy, replaced.old, WRITE_ATOMIC);
    }
    if (!error)
        APPEND(intake->replaced, intake->replaced_count, replaced);
    return error;
}

/* A record that cannot be written only means that the next version replaces nothing. */
void collection_write_record(struct collection *self, const char *folder, struct ledger *fresh,
                             const struct ledger *old) {
    char *path = path_join(folder, ADDED_RECORD);
    added_record_carry_over(fresh, old);
    if (!bytes_equal(buffer_bytes(&fresh->text), buffer_bytes(&old->text)) &&
        !file_is_link(self->request->host, path) && !collection_prepare_write(self, path, folder, false))
        file_write(self->request->host, path, buffer_bytes(&fresh->text), WRITE_ATOMIC);
    free(path);
}

/* Whether the record has the file as it is now. */
static bool is_as_recorded(struct host *host, const struct ledger *record, const char *path) {
    struct buffer contents = {0};
    bool same = !file_read(host, path, MAX_IMAGE_BYTES, &contents) &&
                ledger_has(record, path_name(path), buffer_bytes(&contents));
    buffer_free(&contents);
    return same;
}

static bool convert(struct collection *self, const char *video, const char *apng,
                    const struct ledger *record) {
    struct host *host = self->request->host;
    const char *folder = arena_keep(&self->intake->arena, path_folder(apng));
    struct buffer made = {0}, source = {0};
    struct diag own = {0};
    int failure = video_convert(host, video, &made, &own);
    bool ok = !failure;
    int error = ok ? collection_prepare_write(self, apng, folder, true) : 0;
    error = ok && !error ? file_write(host, apng, buffer_bytes(&made), WRITE_ATOMIC) : error;
    if (error)
        ok = diag_error(&own, "cannot write %s: %s", apng, file_problem(error));
    if (!ok) {
        collection_leave_out(self, video, "%s", own.items[own.count - 1].message);
        self->intake->left_out[self->intake->left_out_count - 1].needs_decoder = failure == ENOENT;
    } else if (!file_read(host, video, MAX_IMAGE_BYTES, &source)) {
        struct ledger fresh = {0};
        ledger_add(&fresh, path_name(video), buffer_bytes(&source));
        ledger_add(&fresh, path_name(apng), buffer_bytes(&made));
        collection_write_record(self, folder, &fresh, record);
        ledger_free(&fresh);
    }
    diag_free(&own);
    buffer_free(&source);
    buffer_free(&made);
    return ok;
}

void collection_add_video(struct collection *self, const char *video, const char *apng) {
    struct host *host = self->request->host;
    struct intake *intake = self->intake;
    struct ledger record = {0};
    added_record_read(host, arena_keep(&intake->arena, path_folder(apng)), &record);
    bool is_link = file_is_link(host, apng), exists = is_link || file_kind(host, apng) != FILE_MISSING;
    bool is_current = is_as_recorded(host, &record, video);
    bool is_stale = exists && !is_link && !is_current && is_as_recorded(host, &record, apng);
    if ((exists && !is_stale) || convert(self, video, apng, &record)) {
        APPEND(intake->origins, intake->origin_count,
               (struct origin){video, apng, .is_video = true, .is_whole = !exists || is_stale || is_current});
        struct collected *file = collection_add(self, apng);
        file->is_probed = file->is_probed && !is_stale;
    }
    ledger_free(&record);
}
