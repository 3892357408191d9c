#include "studio/requests/uploads.h"

#include "base/util/path.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"
#include "picture/codec/apng_encode.h"
#include "picture/codec/reader.h"
#include "project/intake/video_convert.h"
#include "studio/requests/routes.h"

#include <string.h>

#define MOST_DROP_BYTES (1024 * MIB)
#define LONGEST_STEM 100
#define LONGEST_ENDING 16
#define MOST_FOLDERS 32
#define FRAME_HEAD 8

static void add_safely(struct buffer *out, const char *text, const char *end, size_t longest) {
    for (size_t start = out->size; text < end && out->size - start < longest;) {
        uint32_t character = utf8_next(&text);
        bool is_unsafe = utf8_is_control(character) || character == REPLACEMENT_CHARACTER ||
                         (character < 0x80 && strchr("<>:\"|?*\\", (int)character));
        utf8_add(out, is_unsafe ? '_' : character);
    }
}

/* Adds a file's name in a form that is safe on every system. A name that has to be changed gets a hash of the
 * original, so that "a?.gif" and "a*.gif" stay two files. */
static void add_name(struct buffer *out, const char *name) {
    const char *end = name + strlen(name), *ending = strrchr(name, '.');
    ending = ending && ending != name && ending[1] && end[-1] != ' ' && end - ending < LONGEST_ENDING ? ending
                                                                                                      : end;
    struct buffer safe = {0};
    add_safely(&safe, name, ending, LONGEST_STEM);
    size_t stem = safe.size;
    add_safely(&safe, ending, end, LONGEST_ENDING);
    const char *text = buffer_string(&safe);
    if (text_equal(text, name) && !name_upsets_windows(name))
        buffer_add_string(out, name);
    else
        buffer_format(out, "%s%.*s-%04x%s", name_upsets_windows(text) ? "_" : "", (int)stem, text,
                      (unsigned)(project_hash(bytes_of_string(name)) >> 48), text + stem);
    buffer_free(&safe);
}

const char *uploads_label(struct exchange *exchange, const char *typed) {
    struct buffer label = {0};
    for (int depth = 0; *typed; typed += *typed == '/') {
        size_t length = strcspn(typed, "/");
        const char *name = arena_keep(&exchange->arena, mem_copy(typed, length));
        typed += length;
        if (!length || text_equal(name, ".") || text_equal(name, "..") || (*typed && ++depth > MOST_FOLDERS))
            continue;
        buffer_add_string(&label, label.size ? "/" : "");
        add_name(&label, name);
    }
    return label.size ? arena_keep(&exchange->arena, buffer_take(&label)) : "picture";
}

static void list_below(struct host *host, const char *root, const char *inner, struct strings *labels) {
    struct strings names = {0};
    char *folder = path_join(root, inner);
    folder_list(host, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]), *label = path_join(inner, names.items[i]);
        if (file_kind(host, path) == FILE_FOLDER)
            list_below(host, root, label, labels);
        else
            strings_add(labels, mem_string(label));
        free(label);
        free(path);
    }
    free(folder);
    strings_free(&names);
}

void uploads_list(struct host *host, const char *folder, struct strings *labels) {
    list_below(host, folder, ".", labels);
}

void uploads_clear(struct exchange *exchange, const struct strmap *wanted) {
    const struct draft *draft = exchange->studio->session.draft;
    const char *root = arena_keep(&exchange->arena, draft_uploads(draft));
    if (!wanted) {
        folder_remove(draft->store, root);
        exchange->studio->uploaded_bytes = 0;
        return;
    }
    struct strings labels = {0};
    uploads_list(draft->store, root, &labels);
    for (size_t i = 0; i < labels.count; i++)
        if (!strmap_get(wanted, labels.items[i], NULL))
            file_remove(draft->store, arena_keep(&exchange->arena, path_join(root, labels.items[i])));
    strings_free(&labels);
}

static const char *upload_path(struct exchange *exchange, const char *label) {
    const char *root = arena_keep(&exchange->arena, draft_uploads(exchange->session.draft));
    return arena_keep(&exchange->arena, path_join(root, label));
}

/* The path of the video that the request names, as a reply's `decode` gave it. NULL after a refusal. */
static const char *find_video(struct exchange *exchange) {
    const char *label = arena_keep(&exchange->arena, path_tidy(exchange->rest)),
               *path = upload_path(exchange, label);
    if (path_is_contained(label) && file_kind(exchange->session.draft->store, path) == FILE_REGULAR)
        return path;
    exchange_refuse(exchange, "missing", "%s has not been uploaded; drop it again", label);
    return NULL;
}

static bool store(struct exchange *exchange, const char *path, struct bytes contents) {
    struct studio *studio = exchange->studio;
    struct host *host = exchange->session.draft->store;
    if (contents.size > MOST_DROP_BYTES - studio->uploaded_bytes)
        return exchange_refuse(exchange, "refused",
                               "the drop passes the limit of 1 GiB; drop fewer files at a time");
    int error = file_write_with_folders(host, path, contents, WRITE_QUICK);
    studio->uploaded_bytes += error ? 0 : contents.size;
    return !error || exchange_refuse(exchange, "refused", "cannot keep it in %s: %s",
                                     exchange->session.draft->folder, file_problem(error));
}

bool post_upload(struct exchange *exchange) {
    return store(exchange, upload_path(exchange, uploads_label(exchange, exchange->rest)),
                 exchange->request->body) &&
           reply_json(exchange->reply, json_object());
}

bool get_video(struct exchange *exchange) {
    const char *path = find_video(exchange);
    int error =
        path ? file_read(exchange->session.draft->store, path, MAX_IMAGE_BYTES, &exchange->reply->body) : 0;
    exchange->reply->type = "application/octet-stream";
    return path && (!error || exchange_refuse(exchange, "refused", "cannot read %s: %s", exchange->rest,
                                              file_problem(error)));
}

/* Takes one frame from the front of `rest`. */
static bool add_frame(struct apng *apng, struct bytes *rest, struct diag *diag) {
    size_t size = rest->size < FRAME_HEAD ? SIZE_MAX : read_big_endian(rest->data + 4, 4);
    if (size == SIZE_MAX || size > rest->size - FRAME_HEAD)
        return diag_error(diag, "the video's frames are cut off; drop it again");
    struct image frame = {0};
    bool ok = reader_first_frame((struct bytes){rest->data + FRAME_HEAD, size}, &frame, diag);
    if (ok && apng->frame_count && (frame.width != apng->latest.width || frame.height != apng->latest.height))
        ok = diag_error(diag, "the video's frames differ in size; convert it with another program");
    if (ok && apng->frame_count >= MAX_FRAMES)
        ok = diag_error(diag, "the video passes the limit of 10,000 frames; use a shorter one");
    if (ok)
        apng_add_video(apng, &frame, read_big_endian(rest->data, 4));
    image_free(&frame);
    *rest = (struct bytes){rest->data + FRAME_HEAD + size, rest->size - FRAME_HEAD - size};
    return ok;
}

bool post_video(struct exchange *exchange) {
    const char *video = find_video(exchange);
    if (!video)
        return false;
    struct apng apng = {0};
    struct bytes rest = exchange->request->body;
    do {
        if (!add_frame(&apng, &rest, &exchange->diag)) {
            apng_free(&apng);
            return false;
        }
    } while (rest.size);
    struct buffer file = {0};
    apng_finish(&apng, &file);
    bool ok = store(exchange, arena_keep(&exchange->arena, video_apng_path(video)), buffer_bytes(&file));
    buffer_free(&file);
    return ok && reply_json(exchange->reply, json_object());
}
