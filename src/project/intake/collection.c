#include "project/intake/collection.h"

#include "base/util/ledger.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "pack/manifest/listing.h"
#include "project/intake/video_convert.h"

#include <string.h>

void collection_leave_out(struct collection *self, const char *path, const char *format, ...) {
    struct intake *intake = self->intake;
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_keep(&intake->arena, message_vnew(format, arguments));
    va_end(arguments);
    APPEND(intake->left_out, intake->left_out_count,
           (struct left_out){arena_format(&intake->arena, "%s", path), reason});
}

void collection_add(struct collection *self, const char *path, const char *origin, bool is_named) {
    struct arena *arena = &self->intake->arena;
    const char *folder = arena_keep(arena, path_folder(path));
    char *real = file_real_path(self->request->host, folder);
    char *key = path_join(real ? real : folder, path_name(path));
    size_t index = self->count;
    if (strmap_get(&self->seen, key, &index)) {
        self->files[index].origin = origin ? origin : self->files[index].origin;
    } else {
        strmap_put(&self->seen, key, index);
        APPEND(self->files, self->count,
               (struct collected){arena_format(arena, "%s", path), folder, origin, is_named, {0}});
    }
    free(key);
    free(real);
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
           text_equal(name, "manifest.lock");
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
        collection_add(self, path, NULL, false);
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
    ledger_note_outputs(host, folder, &walk->listings.outputs);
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
            collection_add(self, path, NULL, true);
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
    probing->files[index].probe = probe_file(probing->host, probing->files[index].path);
}

/* Returns the index past the last. */
static size_t probe_from(struct collection *self, size_t first) {
    struct host *host = self->request->host;
    if (first < self->count)
        host_run(host, &(struct tasks){self->count - first, .run = probe_one,
                                       .context = &(struct probing){host, self->files + first}});
    for (size_t i = first; i < self->count; i++)
        arena_keep(&self->intake->arena, self->files[i].probe.problem);
    return self->count;
}

/* `claimed` has the APNGs of the videos before. */
static void add_video(struct collection *self, const char *video, struct strmap *claimed) {
    struct host *host = self->request->host;
    const char *apng = arena_keep(&self->intake->arena, video_apng_path(video));
    struct diag own = {0};
    if (text_ends_with(video, ".apng") || !strmap_add(claimed, apng)) {
        collection_leave_out(self, video, "this video would become %s, which is taken; rename it",
                             path_name(apng));
        return;
    }
    bool exists = file_kind(host, apng) != FILE_MISSING || file_is_link(host, apng);
    if (!exists && video_convert(host, video, apng, &own)) {
        collection_leave_out(self, video, "%s", own.items[own.count - 1].message);
    } else {
        if (!exists)
            strings_add(&self->intake->made, mem_string(apng));
        strings_add(&self->intake->converted, mem_string(video));
        collection_add(self, apng, video, false);
    }
    diag_free(&own);
}

static void keep_pictures(struct collection *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        const struct collected *file = &self->files[i];
        if (file->probe.kind == PROBE_PICTURE)
            self->files[kept++] = *file;
        else if (file->probe.is_foreign && !file->is_named)
            collection_leave_out(self, file->path,
                                 "it is not a GIF, PNG, WebP or JPEG picture, video or zip");
        else if (file->probe.problem)
            collection_leave_out(self, file->path, "%s", file->probe.problem);
    }
    self->count = kept;
}

bool collection_gather(struct collection *self, struct diag *diag) {
    bool ok = add_paths(self, diag);
    if (ok) {
        size_t found = probe_from(self, 0);
        for (size_t i = 0; i < found; i++)
            if (self->files[i].probe.kind == PROBE_ZIP)
                collection_add_zip(self, self->files[i].path);
        size_t unpacked = probe_from(self, found);
        struct strmap claimed = {0};
        for (size_t i = 0; i < unpacked; i++)
            if (self->files[i].probe.kind == PROBE_VIDEO)
                add_video(self, self->files[i].path, &claimed);
        strmap_free(&claimed);
        probe_from(self, unpacked);
        keep_pictures(self);
    }
    strmap_free(&self->seen);
    return ok;
}
