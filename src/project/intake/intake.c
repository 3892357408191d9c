#include "project/intake/intake.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/naming.h"
#include "picture/codec/formats.h"
#include "project/intake/collection.h"

#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define LONGEST_FRAME_NUMBER 5 /* longer numbers are the ids of downloads */
#define SURE_RUN 8 /* this many numbered stills are frames, even if they do not count from 0 or 1 */

struct sorting {
    const struct intake_request *request;
    struct intake *intake;
    struct strmap hashes; /* to the first item with those bytes */
};

static int compare_files(const void *left, const void *right) {
    const struct collected *a = left, *b = right;
    bool a_is_here = text_equal(a->folder, "."), b_is_here = text_equal(b->folder, ".");
    int order = a_is_here || b_is_here ? b_is_here - a_is_here : text_compare_naturally(a->folder, b->folder);
    return order ? order : text_compare_naturally(path_name(a->path), path_name(b->path));
}

/* The first number in which two names differ, as `first` has it; -1 if they differ in more than short
 * numbers.
 */
static long differing_number(const char *first, const char *other) {
    long number = -1;
    while (*first && *other) {
        size_t a = strspn(first, DIGITS), b = strspn(other, DIGITS);
        if (!a || !b) {
            if (*first++ != *other++)
                return -1;
            continue;
        }
        if (a != b || memcmp(first, other, a) != 0) {
            if (a > LONGEST_FRAME_NUMBER || b > LONGEST_FRAME_NUMBER)
                return -1;
            number = number < 0 ? strtol(first, NULL, 10) : number;
        }
        first += a;
        other += b;
    }
    return *first || *other ? -1 : number;
}

static bool is_plain_still(const struct collected *file) {
    return file->probe.frames == 1 && file->probe.sheet < SHEET_SIGN_LEGACY;
}

static bool are_stills(const struct collected *files, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_plain_still(&files[i]))
            return false;
    return count > 1 && count <= MAX_FRAMES;
}

/* Whether a name is only a number, or starts with "frame", like 1.png and frame1.png. */
static bool is_named_as_frame(const char *name) {
    return strncasecmp(name, "frame", 5) == 0 || name[strspn(name, DIGITS)] == '.';
}

/* Stills whose names differ only in a number that counts from 0 or 1. Unless they are named as frames, they
 * have one size too. */
static bool are_numbered_frames(const struct collected *files, size_t count) {
    const char *first = path_name(files[0].path);
    if (!are_stills(files, count))
        return false;
    for (size_t i = 1; i < count; i++) {
        long number = differing_number(first, path_name(files[i].path));
        bool same_size =
            files[i].probe.width == files[0].probe.width && files[i].probe.height == files[0].probe.height;
        if (number < 0 || (number > 1 && count < SURE_RUN) || !(same_size || is_named_as_frame(first)))
            return false;
    }
    return true;
}

/* Whether `frames: FOLDER` would give just these files. */
static bool fill_their_folder(const struct sorting *self, const struct collected *files, size_t count) {
    struct strings names = {0};
    folder_list(self->request->host, files[0].folder, &names);
    size_t matched = 0;
    bool same = !file_same(self->request->host, files[0].folder, self->request->project);
    for (size_t i = 0; same && i < names.count; i++)
        if (*names.items[i] != '.' && format_is_picture(format_of_name(names.items[i])))
            same = matched < count && text_equal(files[matched].folder, files[0].folder) &&
                   text_equal(names.items[i], path_name(files[matched++].path));
    strings_free(&names);
    return same && matched == count;
}

/* Their folder's name, unless they were picked out of it or it is the project's. */
static const char *name_of_frames(const struct sorting *self, const struct collected *first,
                                  bool fill_folder) {
    struct host *host = self->request->host;
    struct arena *arena = &self->intake->arena;
    const char *real = arena_keep(arena, file_real_path(host, first->folder));
    bool by_stem = !real || !*path_name(real) || (first->is_named && !fill_folder) ||
                   file_same(host, first->folder, self->request->project);
    return naming_implied(KEY_FRAMES, by_stem ? first->path : arena_keep(arena, path_join(real, "frame")),
                          by_stem, arena);
}

static struct intake_item new_item(const struct sorting *self, const struct collected *files, size_t count) {
    struct intake_item item = {.files = arena_alloc(&self->intake->arena, count, sizeof *item.files),
                               .file_count = count,
                               .origin = files[0].origin,
                               .has_background = true};
    for (size_t i = 0; i < count; i++) {
        item.files[i] = files[i].path;
        item.has_background = item.has_background && files[i].probe.has_background;
    }
    return item;
}

static void add_frames(struct sorting *self, const struct collected *files, size_t count) {
    struct intake_item item = new_item(self, files, count);
    item.kind = INTAKE_FRAMES;
    item.other = INTAKE_GIF;
    item.folder = fill_their_folder(self, files, count) ? files[0].folder : NULL;
    item.name = name_of_frames(self, files, item.folder);
    APPEND(self->intake->items, self->intake->count, item);
}

static void add_picture(struct sorting *self, const struct collected *file, bool among_stills) {
    struct intake *intake = self->intake;
    const struct probe *probe = &file->probe;
    struct intake_item item = new_item(self, file, 1);
    enum intake_kind seems = probe->sheet > SHEET_SIGN_WIDE ? INTAKE_SHEET : INTAKE_GIF;
    item.kind =
        self->request->as == INTAKE_GIF || self->request->as == INTAKE_SHEET ? self->request->as : seems;
    item.other = item.kind == INTAKE_SHEET ? INTAKE_GIF
                 : probe->sheet            ? INTAKE_SHEET
                 : among_stills            ? INTAKE_FRAMES
                                           : INTAKE_NONE;
    item.name = naming_implied(KEY_GIF, file->path, false, &intake->arena);
    item.mcmeta = probe->has_mcmeta ? arena_format(&intake->arena, "%s.mcmeta", file->path) : NULL;
    bool has_four_cells = probe->sheet == SHEET_SIGN_LEGACY || probe->sheet == SHEET_SIGN_QUARTER ||
                          (!probe->sheet && probe->width == probe->height && probe->width > 1);
    item.two_by_two = item.kind == INTAKE_SHEET && has_four_cells;

    char *hash = mem_format("%016llx%016llx", (unsigned long long)probe->hash.high64,
                            (unsigned long long)probe->hash.low64);
    size_t first = intake->count;
    if (strmap_get(&self->hashes, hash, &first))
        item.same_as = intake->items[first].files[0];
    strmap_put(&self->hashes, hash, first);
    free(hash);
    APPEND(intake->items, intake->count, item);
}

/* A 0.png or 1.png that has a folder to itself is better known by the folder's name. */
static bool is_lone_frame(const struct sorting *self, const struct collected *file) {
    const char *name = path_name(file->path), *rest = name + strspn(name, "0");
    return is_plain_still(file) && !file->is_named && rest[*rest == '1'] == '.' &&
           fill_their_folder(self, file, 1);
}

static void add_by_folder(struct sorting *self, const struct collected *files, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && text_equal(files[end].folder, files[first].folder))
            end++;
        bool among_stills = are_stills(files + first, end - first);
        if (!self->request->as && (are_numbered_frames(files + first, end - first) ||
                                   (end == first + 1 && is_lone_frame(self, &files[first]))))
            add_frames(self, files + first, end - first);
        else
            for (size_t i = first; i < end; i++)
                add_picture(self, &files[i], among_stills);
    }
}

bool intake_take(struct intake *intake, const struct intake_request *request, struct diag *diag) {
    *intake = (struct intake){0};
    struct collection collection = {request, .intake = intake};
    struct sorting self = {request, .intake = intake};
    bool ok = collection_gather(&collection, diag);
    if (ok && collection.count) {
        qsort(collection.files, collection.count, sizeof *collection.files, compare_files);
        if (request->as == INTAKE_FRAMES ||
            (!request->as && request->joins_stills && are_stills(collection.files, collection.count)))
            add_frames(&self, collection.files, collection.count);
        else
            add_by_folder(&self, collection.files, collection.count);
    }
    strmap_free(&self.hashes);
    free(collection.files);
    return ok;
}

void intake_notes(const struct intake_item *item, struct strings *notes) {
    if (item->same_as)
        strings_add(notes, message_new("%s is identical to %s.", path_name(item->files[0]),
                                       path_name(item->same_as)));
    if (item->has_background)
        strings_add(notes, message_new("%s has a flat background, which `background: auto` would clear.",
                                       item->name));
}

void intake_undo(struct host *host, const struct intake *intake) {
    for (size_t i = intake->made.count; i-- > 0;) {
        if (file_kind(host, intake->made.items[i]) == FILE_FOLDER)
            folder_remove_if_empty(host, intake->made.items[i]);
        else
            file_remove(host, intake->made.items[i]);
    }
}

void intake_free(struct intake *intake) {
    free(intake->items);
    free(intake->left_out);
    strings_free(&intake->converted);
    strings_free(&intake->made);
    arena_free(&intake->arena);
    *intake = (struct intake){0};
}
