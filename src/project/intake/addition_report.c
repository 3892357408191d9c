#include "project/intake/addition_report.h"

#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/quote.h"
#include "pack/manifest/naming.h"

#define MOST_NAMED 20

static void name_file(const char *path, const char *reason, enum severity severity, struct diag *diag) {
    char *message = message_new("left out: %s", reason);
    diag_add(diag, severity, &(struct place){.file = path}, message);
    free(message);
}

void addition_report_left_out(const struct intake *intake, const struct added *added, enum severity severity,
                              struct diag *diag) {
    for (size_t i = 0; i < intake->left_out_count; i++)
        name_file(intake->left_out[i].path, intake->left_out[i].reason, severity, diag);
    for (size_t i = 0; i < intake->count; i++) {
        const struct intake_item *item = &intake->items[i];
        /* Most of a zip that is added again is there already. */
        char *listed = added[i].how == ADDED_BEFORE && !intake->origin_count
                           ? message_new("the manifest lists it already, as %s", added[i].name)
                           : NULL;
        const char *reason =
            item->kind == INTAKE_BASE
                ? MESSAGE("it is a resource pack; to build on it, name it as the `base` under `pack`")
            : item->kind == INTAKE_PROJECT ? MESSAGE("it is a project, with a manifest of its own")
                                           : listed;
        if (reason)
            name_file(item->folder ? item->folder : item->files[0], reason, severity, diag);
        free(listed);
    }
}

struct report {
    const char *manifest; /* as a word of a command */
    struct strings *lines;
    struct strings numbered;    /* folders of stills that may be frames all the same */
    struct strings flat, white; /* pictures that `auto` would help, and that only their colour would */
    size_t renamed;
    struct arena arena;
};

static void describe_origin(const struct origin *origin, struct strings *lines) {
    if (origin->is_video)
        strings_add(lines,
                    message_new(origin->is_whole ? "The video %s is taken as %s."
                                                 : "The video %s is taken as %s, which was there already; to "
                                                   "convert it anew, delete that and add the video again.",
                                origin->path, origin->place));
    else
        strings_add(lines,
                    message_new(origin->is_whole ? "%s is unpacked to %s, and no longer needed."
                                                 : "%s is unpacked to %s, but not all of it, so keep it.",
                                origin->path, origin->place));
}

static const char *path_of(const struct intake_item *item) {
    return item->folder ? item->folder : item->files[0];
}

static void describe_undoing(struct report *self, const struct intake_item *item) {
    struct buffer words = {0};
    for (size_t i = 0; i < (item->folder ? 1 : item->file_count); i++)
        buffer_format(&words, "%s%s", i ? " " : "",
                      quote_shell(&self->arena, item->folder ? item->folder : item->files[i]));
    strings_add(self->lines, message_new("  If that is wrong: packgen add %s %s --as gif", self->manifest,
                                         buffer_string(&words)));
    buffer_free(&words);
}

static void describe_item(struct report *self, const struct intake_item *item, const struct added *added) {
    const char *path = path_of(item);
    struct strings *lines = self->lines;
    bool is_new_sheet = item->kind == INTAKE_SHEET && added->how == ADDED_AS_ENTRY;
    if (item->kind == INTAKE_FRAMES)
        strings_add(lines,
                    message_new(item->folder ? "%s: %zu stills are taken as the frames of %s."
                                             : "%s and the rest: %zu stills are taken as the frames of %s.",
                                path, item->file_count, added->name));
    if (is_new_sheet)
        strings_add(lines, message_new("%s is taken as a sheet of frames.", path));
    if (item->is_guess && (is_new_sheet || item->kind == INTAKE_FRAMES))
        describe_undoing(self, item);
    /* A number is typed with its folder's name anyway. */
    const char *usual = arena_format(&self->arena, "%s_%s",
                                     path_name(arena_keep(&self->arena, path_folder(path))), item->name);
    if (added->renamed && !(naming_is_number(item->name) && text_equal(added->name, usual)) &&
        ++self->renamed <= MOST_NAMED)
        strings_add(lines, message_new("%s is named %s, as %s is taken.", path, added->name, item->name));
    if (item->same_as)
        strings_add(lines, message_new("%s is identical to %s; delete one if you need only one.", path,
                                       item->same_as));
}

static void note_for_lists(struct report *self, const struct intake_item *item) {
    struct strings *numbered = &self->numbered;
    const char *folder = arena_keep(&self->arena, path_folder(item->files[0]));
    if (item->is_numbered && !(numbered->count && text_equal(numbered->items[numbered->count - 1], folder)))
        strings_add(numbered, mem_string(folder));
    if (item->background)
        strings_add(item->background == BACKGROUND_AUTO ? &self->flat : &self->white,
                    mem_string(path_of(item)));
}

/* What to give `add` for the numbered stills: their folder, unless other pictures lie below it. */
static const char *numbered_words(struct report *self, const struct intake *intake) {
    if (self->numbered.count > 1)
        return "FOLDER";
    const char *folder = self->numbered.items[0];
    struct buffer files = {0};
    bool has_others = false;
    for (const struct intake_item *item = intake->items; item && item < intake->items + intake->count;
         item++) {
        if (item->is_numbered)
            buffer_format(&files, "%s%s", files.size ? " " : "", quote_shell(&self->arena, item->files[0]));
        else
            has_others = has_others || text_equal(folder, ".") || text_starts_with(item->files[0], folder);
    }
    const char *words = arena_keep(&self->arena, buffer_take(&files));
    return has_others ? words : quote_shell(&self->arena, folder);
}

static void describe_lists(struct report *self, const struct intake *intake) {
    if (self->renamed > MOST_NAMED)
        strings_add(self->lines, message_new("%zu more {picture has|pictures have} a name that is taken; the "
                                             "manifest gives the new names.",
                                             self->renamed - MOST_NAMED));
    if (self->numbered.count) {
        const char *folder = numbered_words(self, intake);
        strings_add(self->lines, message_new("Each numbered still is an emoji of its own in: %s",
                                             message_list(&self->arena, &self->numbered, MOST_NAMED)));
        strings_add(self->lines, message_new("  If they are frames: packgen add %s %s --as frames",
                                             self->manifest, folder));
    }
    if (self->flat.count)
        strings_add(self->lines,
                    message_new("`background: auto`, under `defaults` or in an entry, would clear the flat "
                                "background of: %s",
                                message_list(&self->arena, &self->flat, MOST_NAMED)));
    if (self->white.count)
        strings_add(
            self->lines,
            message_new("`background: \"#ffffff\"`, in an entry, would clear the white background of: %s",
                        message_list(&self->arena, &self->white, MOST_NAMED)));
}

void addition_report_lines(const struct intake *intake, const struct added *added, const char *manifest_path,
                           struct strings *lines) {
    struct report self = {.lines = lines};
    self.manifest = quote_shell(&self.arena, manifest_path);
    for (size_t i = 0; i < intake->origin_count; i++)
        describe_origin(&intake->origins[i], lines);
    for (size_t i = 0; i < intake->replaced_count; i++)
        if (intake->replaced[i].copy)
            strings_add(lines, message_new("%s is updated; the old file is kept as %s.",
                                           intake->replaced[i].path, intake->replaced[i].copy));
    for (size_t i = 0; i < intake->count; i++) {
        if (added[i].how == ADDED_BY_PATTERN || added[i].how == ADDED_AS_ENTRY) {
            describe_item(&self, &intake->items[i], &added[i]);
            note_for_lists(&self, &intake->items[i]);
        }
    }
    describe_lists(&self, intake);
    strings_free(&self.flat);
    strings_free(&self.white);
    strings_free(&self.numbered);
    arena_free(&self.arena);
}
