#include "project/intake/intake.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "picture/codec/formats.h"
#include "project/intake/collection.h"
#include "project/intake/emoji_list.h"

#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define LONGEST_FRAME_NUMBER 5 /* longer numbers are the ids of downloads */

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

/* Whether two names differ, and in nothing but short numbers. */
static bool differ_by_number(const char *first, const char *other) {
    bool differ = false;
    while (*first && *other) {
        size_t a = strspn(first, DIGITS), b = strspn(other, DIGITS);
        if (!a || !b) {
            if (*first++ != *other++)
                return false;
            continue;
        }
        if (a != b || memcmp(first, other, a) != 0) {
            if (a > LONGEST_FRAME_NUMBER || b > LONGEST_FRAME_NUMBER)
                return false;
            differ = true;
        }
        first += a;
        other += b;
    }
    return differ && !*first && !*other;
}

static bool is_plain_still(const struct collected *file) {
    return file->probe.frames == 1 && file->probe.sheet < SHEET_SIGN_LEGACY && !file->name;
}

static bool are_stills(const struct collected *files, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_plain_still(&files[i]))
            return false;
    return count > 1 && count <= MAX_FRAMES;
}

/* Stills of one size whose names differ only in a number. */
static bool are_numbered(const struct collected *files, size_t count) {
    bool are = are_stills(files, count);
    for (size_t i = 1; are && i < count; i++)
        are = differ_by_number(path_name(files[0].path), path_name(files[i].path)) &&
              files[i].probe.width == files[0].probe.width && files[i].probe.height == files[0].probe.height;
    return are;
}

/* Whether numbered stills are frames: by the word "frame" before their number, or by their looks. */
static bool seem_frames(const struct collected *files, size_t count) {
    const char *name = path_name(files[0].path);
    if (strncasecmp(name, "frame", 5) == 0 && strspn(name + 5 + strspn(name + 5, "_- ("), DIGITS))
        return true;
    struct sketch *sketches = mem_alloc(count, sizeof *sketches);
    for (size_t i = 0; i < count; i++)
        sketches[i] = files[i].probe.sketch;
    bool are_frames = sketches_are_frames(sketches, count);
    free(sketches);
    return are_frames;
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
                               .background = files[0].probe.background,
                               .is_animated = count > 1 || files[0].probe.frames > 1};
    for (size_t i = 0; i < count; i++) {
        item.files[i] = files[i].path;
        item.background = files[i].probe.background == item.background ? item.background : 0;
    }
    return item;
}

static void add_frames(struct sorting *self, const struct collected *files, size_t count) {
    struct intake_item item = new_item(self, files, count);
    item.kind = INTAKE_FRAMES;
    item.other = INTAKE_GIF;
    item.is_guess = !self->request->as && !self->request->joins_stills;
    item.folder = fill_their_folder(self, files, count) ? files[0].folder : NULL;
    item.name = name_of_frames(self, files, item.folder);
    APPEND(self->intake->items, self->intake->count, item);
}

/* Aseprite's tags become states. Of several whose names give one id, the first counts. */
static void take_states(struct sorting *self, struct intake_item *item) {
    struct arena *arena = &self->intake->arena;
    struct buffer text = {0};
    struct aseprite aseprite = {0};
    struct strmap ids = {0};
    if (!file_read(self->request->host, item->mcmeta, MAX_JSON_BYTES, &text))
        aseprite_parse(&aseprite, buffer_bytes(&text));
    struct aseprite_tag *states = arena_alloc(arena, aseprite.tag_count, sizeof *states);
    for (size_t i = 0; i < aseprite.tag_count; i++) {
        struct aseprite_tag tag = aseprite.tags[i];
        tag.name = arena_format(arena, "%s", tag.name);
        if (emoji_list_takes_name(tag.name) && name_claim(&ids, tag.name))
            states[item->state_count++] = tag;
    }
    item->states = states;
    strmap_free(&ids);
    aseprite_free(&aseprite);
    buffer_free(&text);
}

static void add_picture(struct sorting *self, const struct collected *file, bool among_stills,
                        bool is_numbered) {
    struct intake *intake = self->intake;
    const struct probe *probe = &file->probe;
    struct intake_item item = new_item(self, file, 1);
    enum intake_kind seems = probe->sheet > SHEET_SIGN_STRIP ? INTAKE_SHEET : INTAKE_GIF;
    item.kind =
        self->request->as == INTAKE_GIF || self->request->as == INTAKE_SHEET ? self->request->as : seems;
    item.other = item.kind == INTAKE_SHEET ? INTAKE_GIF
                 : probe->sheet            ? INTAKE_SHEET
                 : among_stills            ? INTAKE_FRAMES
                                           : INTAKE_NONE;
    item.is_guess = !self->request->as && probe->sheet == SHEET_SIGN_COLUMN;
    item.is_numbered = is_numbered;
    item.is_animated = item.is_animated || item.kind == INTAKE_SHEET;
    item.is_listed = file->name;
    item.name = file->name ? file->name : naming_implied(KEY_GIF, file->path, false, &intake->arena);
    item.category = file->category;
    item.mcmeta = probe->has_mcmeta ? arena_format(&intake->arena, "%s.mcmeta", file->path)
                  : probe->has_json ? arena_keep(&intake->arena, path_with_ending(file->path, ".json"))
                                    : NULL;
    if (probe->has_json && item.kind == INTAKE_SHEET)
        take_states(self, &item);
    item.other = item.state_count ? INTAKE_NONE : item.other;
    bool has_four_cells = probe->sheet == SHEET_SIGN_LEGACY ||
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

/* Whether the stills among other pictures are numbered, and so might be frames. */
static bool has_numbered_stills(const struct collected *files, size_t count) {
    struct collected *stills = mem_alloc(count, sizeof *stills);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (is_plain_still(&files[i]))
            stills[kept++] = files[i];
    bool are = are_numbered(stills, kept);
    free(stills);
    return are;
}

static void add_by_folder(struct sorting *self, const struct collected *files, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && text_equal(files[end].folder, files[first].folder))
            end++;
        bool among_stills =
            are_stills(files + first, end - first) || has_numbered_stills(files + first, end - first);
        bool is_numbered = !self->request->as && are_numbered(files + first, end - first);
        if (is_numbered && seem_frames(files + first, end - first))
            add_frames(self, files + first, end - first);
        else
            for (size_t i = first; i < end; i++)
                add_picture(self, &files[i], among_stills && is_plain_still(&files[i]), is_numbered);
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
    if (item->background == BACKGROUND_AUTO)
        strings_add(notes, message_new("%s has a flat background, which `background: auto` would clear.",
                                       item->name));
    else if (item->background)
        strings_add(notes,
                    message_new("%s has a white background, which `background: \"#ffffff\"` would clear.",
                                item->name));
}

void intake_undo(struct host *host, const struct intake *intake) {
    for (size_t i = intake->replaced_count; i-- > 0;) {
        const struct replaced *file = &intake->replaced[i];
        /* Moving works on a full disk too. */
        if (!file->copy || file_move(host, file->copy, file->path))
            file_write(host, file->path, file->old, WRITE_ATOMIC);
    }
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
    free(intake->origins);
    free(intake->replaced);
    strings_free(&intake->made);
    arena_free(&intake->arena);
    *intake = (struct intake){0};
}
