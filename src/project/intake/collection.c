#include "project/intake/collection.h"

#include "base/util/ledger.h"
#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "pack/manifest/listing.h"
#include "project/intake/emoji_list.h"
#include "project/intake/video_convert.h"

#include <string.h>

void collection_leave_out(struct collection *self, const char *path, const char *format, ...) {
    struct intake *intake = self->intake;
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_keep(&intake->arena, message_vnew(format, arguments));
    va_end(arguments);
    APPEND(intake->left_out, intake->left_out_count,
           (struct left_out){arena_format(&intake->arena, "%s", path), reason, false});
}

/* malloc'ed; the same for all paths to a file's folder. */
static char *key_of(const struct collection *self, const char *path) {
    char *folder = path_folder(path), *real = file_real_path(self->request->host, folder);
    char *key = path_join(real ? real : folder, path_name(path));
    free(real);
    free(folder);
    return key;
}

static struct collected *find(const struct collection *self, const char *path) {
    char *key = key_of(self, path);
    size_t index;
    bool found = strmap_get(&self->seen, key, &index);
    free(key);
    return found ? &self->files[index] : NULL;
}

struct collected *collection_add(struct collection *self, const char *path) {
    struct arena *arena = &self->intake->arena;
    char *key = key_of(self, path);
    size_t index = self->count;
    if (!strmap_get(&self->seen, key, &index)) {
        strmap_put(&self->seen, key, index);
        APPEND(self->files, self->count,
               (struct collected){arena_format(arena, "%s", path),
                                  .folder = arena_keep(arena, path_folder(path))});
    }
    free(key);
    return &self->files[index];
}

enum intake_kind collection_marked_by(const struct collection *self, const char *name) {
    if (self->request->only_pictures)
        return INTAKE_NONE;
    return text_equal(name, "manifest.yml")  ? INTAKE_PROJECT
           : text_equal(name, "pack.mcmeta") ? INTAKE_BASE
                                             : INTAKE_NONE;
}

void collection_add_whole(struct collection *self, const char *path, enum intake_kind kind) {
    struct intake *intake = self->intake;
    const char **files = arena_alloc(&intake->arena, 1, sizeof *files);
    files[0] = arena_format(&intake->arena, "%s", path);
    APPEND(intake->items, intake->count,
           (struct intake_item){kind, .files = files, .file_count = 1, .name = path_name(files[0])});
}

/* Files that nobody would miss: those of systems, of git and of packgen. */
static bool is_litter(struct host *host, const char *path) {
    const char *name = path_name(path);
    if (text_ends_with(name, ".mcmeta")) {
        char *picture = mem_copy(path, strlen(path) - strlen(".mcmeta"));
        bool has_picture = file_kind(host, picture) == FILE_REGULAR;
        free(picture);
        return has_picture;
    }
    return listing_is_litter(name) || text_starts_with(name, "._") || text_starts_with(name, ".git") ||
           text_starts_with(name, LEDGER_FOLDER) || text_equal(name, ".DS_Store") ||
           text_equal(name, "__MACOSX") || text_equal(name, "manifest.yml") ||
           text_equal(name, "manifest.lock") || text_equal(name, "manifest.delivered");
}

static bool can_be_typed(const char *path) {
    char *repaired = utf8_repair(path_name(path));
    bool ok = text_equal(repaired, path_name(path)) && !strchr(repaired, '\\');
    free(repaired);
    return ok;
}

struct walk {
    struct collection *collection;
    struct listings listings; /* only for its messages, and the outputs of builds */
    char *real_root;
    size_t visited;
};

static void add_folder(struct walk *walk, const char *folder);

static void add_found(struct walk *walk, const char *path) {
    struct collection *self = walk->collection;
    struct host *host = self->request->host;
    if (is_litter(host, path) || strmap_get(&walk->listings.outputs, path, NULL))
        return;
    struct file_status status;
    int error = file_status(host, path, &status);
    if (*path_name(path) == '.')
        collection_leave_out(self, path, "it is hidden; take the dot off its name to use it");
    else if (status.kind == FILE_MISSING)
        collection_leave_out(self, path, "%s", listing_problem(&walk->listings, path, error));
    else if (status.kind == FILE_OTHER)
        collection_leave_out(self, path, "it is not an ordinary file");
    else if (!can_be_typed(path))
        collection_leave_out(self, path, "its name cannot be written in a manifest; rename it");
    else if (status.kind == FILE_REGULAR)
        collection_add(self, path);
    else if (!file_is_link(host, path))
        add_folder(walk, path);
    else if (!file_lies_within(host, path, walk->real_root))
        collection_leave_out(self, path, "it is a link to another folder; add that folder itself");
}

static void add_folder(struct walk *walk, const char *folder) {
    struct collection *self = walk->collection;
    struct host *host = self->request->host;
    struct strings names = {0};
    int error = folder_list(host, folder, &names);
    if (error)
        collection_leave_out(self, folder, "%s", listing_problem(&walk->listings, folder, error));
    listing_note_outputs(&walk->listings, folder, &names);
    enum intake_kind whole = INTAKE_NONE;
    for (size_t i = 0; i < names.count; i++) {
        enum intake_kind marked = collection_marked_by(self, names.items[i]);
        char *path = path_join(folder, names.items[i]);
        if (marked > whole && !strmap_get(&walk->listings.outputs, path, NULL))
            whole = marked;
        free(path);
    }
    if (whole && !file_same(host, folder, self->request->project)) {
        collection_add_whole(self, folder, whole);
    } else {
        for (size_t i = 0; i < names.count && ++walk->visited <= MOST_COLLECTED_FILES; i++) {
            char *path = path_join(folder, names.items[i]);
            add_found(walk, path);
            free(path);
        }
    }
    strings_free(&names);
}

static bool add_paths(struct collection *self, struct diag *diag) {
    struct host *host = self->request->host;
    struct walk walk = {self, .listings.host = host};
    bool ok = true;
    for (size_t i = 0; i < self->request->path_count && walk.visited <= MOST_COLLECTED_FILES; i++) {
        const char *path = self->request->paths[i];
        struct file_status status;
        int error = file_status(host, path, &status);
        walk.real_root = file_real_path(host, path);
        if (status.kind == FILE_MISSING || !walk.real_root)
            ok = diag_error_in(diag, path, "cannot read it: %s", file_problem(error));
        else if (status.kind == FILE_FOLDER)
            add_folder(&walk, path);
        else if (!can_be_typed(path))
            collection_leave_out(self, path, "its name cannot be written in a manifest; rename it");
        else if (self->request->path_count == 1 || !is_litter(host, path))
            collection_add(self, path)->is_named = true;
        free(walk.real_root);
        if (walk.visited > MOST_COLLECTED_FILES)
            ok = diag_error_in(
                diag, path,
                "this folder passes the limit of 200,000 files; put the pictures in one of their own");
    }
    listings_free(&walk.listings);
    return ok;
}

struct probing {
    struct host *host;
    struct collected *files;
};

static void probe_one(void *context, size_t index) {
    const struct probing *probing = context;
    struct collected *file = &probing->files[index];
    if (file->is_probed || cancel_is_wished(probing->host->cancel))
        return;
    file->probe = probe_file(probing->host, file->path);
}

/* Probes the files that are new or have been replaced. */
static void probe_all(struct collection *self) {
    struct host *host = self->request->host;
    if (self->count)
        host_run(host, &(struct tasks){self->count, .run = probe_one,
                                       .context = &(struct probing){host, self->files}});
    for (struct collected *file = self->files; file && file < self->files + self->count; file++) {
        if (!file->is_probed)
            arena_keep(&self->intake->arena, file->probe.problem);
        file->is_probed = true;
    }
}

static void add_videos(struct collection *self) {
    struct strmap claimed = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (self->files[i].probe.kind != PROBE_VIDEO)
            continue;
        const char *video = self->files[i].path,
                   *apng = arena_keep(&self->intake->arena, video_apng_path(video));
        if (text_ends_with(video, ".apng") || !strmap_add(&claimed, apng))
            collection_leave_out(self, video, "this video would become %s, which is taken; rename it",
                                 path_name(apng));
        else
            collection_add_video(self, video, apng);
    }
    strmap_free(&claimed);
}

struct naming {
    struct collection *collection;
    const char *folder; /* of the list */
    size_t count;       /* of the files that it has named */
};

static void name_file(void *context, const struct listed_emoji *emoji) {
    struct naming *naming = context;
    struct arena *arena = &naming->collection->intake->arena;
    const char *inner = arena_keep(arena, path_tidy(emoji->file));
    if (!path_is_contained(inner))
        return;
    const char *path = arena_keep(arena, path_join(naming->folder, inner));
    struct collected *file = find(naming->collection, path);
    if (file && file->probe.kind == PROBE_VIDEO)
        file = find(naming->collection, arena_keep(arena, video_apng_path(path)));
    if (!file || file->name)
        return;
    file->name = arena_format(arena, "%s", emoji->name);
    file->category = emoji->category ? arena_format(arena, "%s", emoji->category) : NULL;
    naming->count++;
}

static void apply_list(struct collection *self, const struct collected *list) {
    struct buffer text = {0};
    json_error_t error;
    json_t *root = file_read(self->request->host, list->path, MAX_JSON_BYTES, &text)
                       ? NULL
                       : json_parse(buffer_bytes(&text), &error);
    struct naming naming = {self, list->folder, 0};
    emoji_list_visit(root, name_file, &naming);
    if (!naming.count)
        collection_leave_out(self, list->path,
                             "it lists emoji, but none of their pictures; add the folder that holds both");
    json_decref(root);
    buffer_free(&text);
}

/* Lists and Aseprite's files are no emoji, but say what the pictures beside them are. */
static void apply_descriptions(struct collection *self) {
    struct strmap used = {0};
    for (const struct collected *file = self->files; file && file < self->files + self->count; file++)
        if (file->probe.kind == PROBE_PICTURE || file->probe.problem)
            strmap_add(&used, arena_keep(&self->intake->arena, path_with_ending(file->path, ".json")));
    for (const struct collected *file = self->files; file && file < self->files + self->count; file++) {
        if (file->probe.kind == PROBE_LIST)
            apply_list(self, file);
        else if (file->probe.kind == PROBE_SHEET_JSON && !strmap_get(&used, file->path, NULL))
            collection_leave_out(self, file->path,
                                 "it describes a sheet, but no picture has its name; name the two like "
                                 "hero.png and hero.json");
    }
    strmap_free(&used);
}

static void keep_pictures(struct collection *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        const struct collected *file = &self->files[i];
        if (file->probe.kind == PROBE_PICTURE)
            self->files[kept++] = *file;
        else if (file->probe.is_foreign && !file->is_named)
            collection_leave_out(self, file->path, "%s", MESSAGE_NOT_MEDIA);
        else if (file->probe.problem)
            collection_leave_out(self, file->path, "%s", file->probe.problem);
    }
    self->count = kept;
}

bool collection_gather(struct collection *self, struct diag *diag) {
    bool ok = add_paths(self, diag);
    if (ok) {
        probe_all(self);
        for (size_t i = 0, found = self->count; i < found; i++)
            if (self->files[i].probe.kind == PROBE_ZIP)
                collection_add_zip(self, self->files[i].path);
        probe_all(self);
        add_videos(self);
        probe_all(self);
        apply_descriptions(self);
        keep_pictures(self);
        collection_drop_thumbnails(self);
    }
    strmap_free(&self->seen);
    return ok;
}
