/* Finds the files of a drop that are newer versions of the project's pictures, and gives one emoji another
 * picture. Either way an emoji keeps its name, and with that its character. */
#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/naming.h"
#include "pack/manifest/pattern.h"
#include "project/edit/edit.h"
#include "studio/requests/drop.h"

#include <string.h>

#define SEVERAL SIZE_MAX

/* The files that emoji are made from, as far as the studio may write them. */
struct sources {
    struct strings labels;
    struct strmap by_label, by_name; /* folded; to an index of `labels`, or SEVERAL */
};

static const char *folded(struct drop *self, const char *text) {
    return arena_keep(self->arena, pattern_fold(text));
}

/* NULL for a link, or a file outside the project. */
static const char *writable_label(struct drop *self, const char *path) {
    struct host *host = self->exchange->session.view->host;
    const char *label = editor_label(&self->editor, path);
    return self->real_folder && path_is_contained(label) && !file_is_link(host, path) &&
                   file_lies_within(host, path, self->real_folder)
               ? label
               : NULL;
}

static void note_source(struct drop *self, struct sources *sources, const char *path, const char *name) {
    const char *label = path && !strmap_get(&self->holders, path, NULL) ? writable_label(self, path) : NULL;
    if (!label)
        return;
    strmap_put(&self->holders, path, self->holder_names.count);
    strings_add(&self->holder_names, mem_string(name));
    const char *keys[] = {folded(self, label), folded(self, path_name(label))};
    struct strmap *maps[] = {&sources->by_label, &sources->by_name};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        strmap_put(maps[i], keys[i], strmap_get(maps[i], keys[i], NULL) ? SEVERAL : sources->labels.count);
    strings_add(&sources->labels, mem_string(label));
}

static void list_sources(struct drop *self, struct sources *sources) {
    const struct parts *parts = &self->exchange->session.view->parts;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = parts->items[i];
        if (part->kind != PART_EMOJI)
            continue;
        for (size_t k = 0; k < part->member->source.path_count; k++)
            note_source(self, sources, part->member->source.paths[k], part->name);
        note_source(self, sources, part->member->source.mcmeta_path, part->name);
    }
}

/* Moves a picture within the drop, with any file that describes it. */
static bool move_item(struct drop *self, struct intake_item *item, const char *label) {
    if (!drop_move(self, item->files, label))
        return false;
    if (item->mcmeta)
        drop_move(self, &item->mcmeta,
                  text_ends_with(item->mcmeta, ".mcmeta")
                      ? arena_format(self->arena, "%s.mcmeta", label)
                      : arena_keep(self->arena, path_with_ending(label, ".json")));
    return true;
}

static size_t file_count(const struct intake_item *item) {
    return item->file_count + (item->mcmeta != NULL);
}

static const char *file_at(const struct intake_item *item, size_t index) {
    return index < item->file_count ? item->files[index] : item->mcmeta;
}

enum likeness { IS_NEW, IS_SAME, IS_CHANGED, LIKENESSES };

static enum likeness compare(struct drop *self, const char *path) {
    const char *target = drop_in_project(self, drop_label(self, path));
    return drop_is_same(self, path, target)           ? IS_SAME
           : strmap_get(&self->holders, target, NULL) ? IS_CHANGED
                                                      : IS_NEW;
}

static void mark_updates(struct drop *self, const struct intake_item *item) {
    for (size_t i = 0; i < file_count(item); i++)
        if (compare(self, file_at(item, i)) == IS_CHANGED)
            strmap_add(&self->updates, drop_in_project(self, drop_label(self, file_at(item, i))));
}

/* A file that was dropped by itself is known by its name, in whichever folder the project has it. */
static void follow_name(struct drop *self, const struct sources *sources, struct intake_item *item) {
    const char *name = folded(self, path_name(item->files[0]));
    size_t at;
    if (!strmap_get(&sources->by_label, name, &at) && !strmap_get(&sources->by_name, name, &at))
        return;
    if (at >= sources->labels.count || move_item(self, item, sources->labels.items[at]))
        mark_updates(self, item);
}

/* What an item is judged together with: its top folder, which may be a zip's, or "" for loose files whose
 * names say nothing. NULL for a file that stands alone. */
static const char *set_of(struct drop *self, const struct intake_item *item) {
    const char *label = drop_label(self, item->files[0]), *slash = strchr(label, '/');
    if (slash)
        return arena_format(self->arena, "%.*s", (int)(slash - label), label);
    bool is_number = naming_is_number(arena_keep(self->arena, path_stem(label)));
    return item->kind == INTAKE_FRAMES || (is_number && self->intake.count > 1) ? "" : NULL;
}

void replacing_find_updates(struct drop *self, bool by_name) {
    struct intake *intake = &self->intake;
    struct sources sources = {0};
    struct strmap numbers = {0};
    size_t *sets = arena_alloc(self->arena, intake->count, sizeof *sets);
    size_t(*counts)[LIKENESSES] = arena_alloc(self->arena, intake->count, sizeof *counts), loose = SEVERAL;
    self->real_folder = arena_keep(
        self->arena, file_real_path(self->exchange->session.view->host, drop_in_project(self, ".")));
    list_sources(self, &sources);
    for (size_t i = 0; by_name && i < intake->count; i++) {
        struct intake_item *item = &intake->items[i];
        const char *set = item->kind == INTAKE_BASE ? NULL : set_of(self, item);
        sets[i] = set ? i : SEVERAL;
        if (set && !strmap_get(&numbers, set, &sets[i]))
            strmap_put(&numbers, set, i);
        loose = set && !*set ? sets[i] : loose;
        for (size_t k = 0; set && k < file_count(item); k++)
            counts[sets[i]][compare(self, file_at(item, k))]++;
        if (!set && item->kind != INTAKE_BASE)
            follow_name(self, &sources, item);
    }
    for (size_t i = 0; by_name && i < intake->count; i++)
        if (sets[i] != SEVERAL &&
            intake_is_next_version(counts[sets[i]][IS_SAME], counts[sets[i]][IS_NEW] || sets[i] == loose))
            mark_updates(self, &intake->items[i]);
    strmap_free(&numbers);
    strmap_free(&sources.by_label);
    strmap_free(&sources.by_name);
    strings_free(&sources.labels);
}

bool replacing_settle_known(struct drop *self) {
    struct intake *intake = &self->intake;
    size_t kept = 0;
    for (size_t i = 0, holder = 0; i < intake->count; i++) {
        const struct intake_item *item = &intake->items[i];
        bool is_updated = item->mcmeta && strmap_get(&self->updates, item->mcmeta, NULL);
        for (size_t k = 0; k < item->file_count; k++)
            is_updated = is_updated || strmap_get(&self->updates, item->files[k], NULL);
        if (is_updated)
            added_append(drop_tell_added(self, "replacement", "both"), "files",
                         editor_label(&self->editor, item->files[0]));
        else if (item->kind == INTAKE_GIF && strmap_get(&self->holders, item->files[0], &holder))
            drop_leave_out(self, editor_label(&self->editor, item->files[0]),
                           message_format(self->arena, "the project has it already, as %s",
                                          self->holder_names.items[holder]));
        else
            intake->items[kept++] = *item;
    }
    intake->count = kept;
    return kept;
}

/* A state that has no picture of its own shares that of its group. */
static const struct part *picture_holder(const struct part *part) {
    return part->state && part_origin(part, part_source(part)) != FROM_OWN ? part->parent : part;
}

static bool is_used_elsewhere(const struct drop *self, const struct part *holder, const char *path) {
    const struct parts *parts = &self->exchange->session.view->parts;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *other = parts->items[i];
        if (other->kind != PART_EMOJI || picture_holder(other) == holder)
            continue;
        for (size_t k = 0; k < other->member->source.path_count; k++)
            if (text_equal(other->member->source.paths[k], path))
                return true;
    }
    return false;
}

static const char *ending_of(struct drop *self, const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return folded(self, dot ? dot : "");
}

/* Names the item's files in place of the holder's. */
static void point_at(struct drop *self, const struct part *holder, const struct intake_item *item) {
    struct editor *editor = &self->editor;
    struct document *document = &editor->document;
    struct field *files = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < item->file_count; i++)
        field_append(document, files, field_text(document, editor_label(editor, item->files[i])));
    bool stays_sheet = part_source(holder) == KEY_SHEET && item->kind == INTAKE_GIF && !item->is_animated;
    enum key source = stays_sheet ? KEY_SHEET : intake_key(item->kind);
    editor_detach(editor, holder);
    struct field *keys = editor_keys(editor, holder);
    if (!holder->state &&
        (!part_setting(holder, KEY_NAME) || naming_has_slot(part_setting(holder, KEY_NAME))))
        edit_set(document, keys, KEY_NAME, field_text(document, holder->name));
    edit_set(document, keys, source, source == KEY_FRAMES ? files : files->items[0]);
    for (enum key key = 0; source != KEY_SHEET && key < ANIMATION_KEYS; key++)
        if (key_rules[key].group == GROUP_CUT)
            edit_set(document, keys, key, NULL);
}

bool replacing_apply(struct drop *self) {
    struct intake_item *item = self->intake.items;
    const struct part *part = exchange_part(self->exchange, json_get_string(self->exchange->body, "id"));
    if (!part)
        return false;
    if (part->kind != PART_EMOJI && part->kind != PART_STATES)
        return exchange_refuse(self->exchange, "refused", "only an emoji has a picture; choose one");
    if (part_source(part) == KEY_TEXT)
        return exchange_refuse(self->exchange, "refused", "only an emoji has a picture; choose one");
    const struct part *holder = picture_holder(part);
    const struct source_spec *old = &part->member->source;
    const char *label = old->path_count ? writable_label(self, old->paths[0]) : NULL;
    /* The manifest need not change if the new file can simply take the old one's place. */
    bool takes_place = label && old->kind != SOURCE_FRAMES && item->file_count == 1 &&
                       !old->mcmeta_path == !item->mcmeta &&
                       (item->kind == INTAKE_GIF || old->kind == SOURCE_SHEET) &&
                       text_equal(ending_of(self, label), ending_of(self, item->files[0])) &&
                       !is_used_elsewhere(self, holder, old->paths[0]) && move_item(self, item, label);
    for (size_t i = 0; takes_place && i < file_count(item); i++)
        strmap_add(&self->updates, drop_in_project(self, drop_label(self, file_at(item, i))));
    /* The folder gives the category, and may be a part of the permission. */
    if (!takes_place && label && old->kind != SOURCE_FRAMES && item->file_count == 1)
        move_item(self, item,
                  arena_format(self->arena, "%.*s%s", (int)(path_name(label) - label), label,
                               path_name(item->files[0])));
    if (!placing_apply(self))
        return false;
    if (!takes_place) {
        drop_exclude_files(self, item);
        point_at(self, holder, item);
    }
    added_append(drop_tell_added(self, "replacement", NULL), "files",
                 editor_label(&self->editor, item->files[0]));
    json_array_append_new(exchange_list(self->exchange, "chosen"), json_string(part->id));
    return true;
}
