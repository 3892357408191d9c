#include "project/intake/addition.h"

#include "base/util/path.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "pack/pipeline/history.h"
#include "picture/codec/formats.h"
#include "project/edit/edit.h"
#include "project/edit/pattern_edit.h"
#include "project/intake/rereading.h"

#include <string.h>

#define LONGEST_MADE_NAME 200

/* An item on its way into the manifest. */
struct newcomer {
    const struct intake_item *item;
    struct added *added;
    const char **files; /* relative to the manifest */
    const char *folder;
    const struct pattern_finds *pattern; /* the first that found it, whose keys it takes along */
    bool clashes;
};

struct addition {
    const struct addition_request *request;
    struct intake *intake;
    struct arena *arena;
    struct newcomer *all;
    struct field **inherited; /* for each item, as rereading_prepare gives them */
    struct pattern_edit patterns;
    struct strmap ids, keywords; /* that are taken */
    struct strmap built;         /* from history_list_built */
    struct strmap numbers;       /* a wanted id to the latest number put after it */
    struct diag *diag;
};

static bool is_emoji(const struct intake_item *item) {
    return item->kind != INTAKE_BASE && item->kind != INTAKE_PROJECT;
}

static const char *relative_path(const struct addition_request *request, const char *path,
                                 struct arena *arena) {
    const char *folder = arena_keep(arena, path_folder(request->manifest_path));
    /* A folder may be typed as "." or "..", but a manifest needs its real name. */
    if (file_kind(request->host, path) == FILE_FOLDER && *path_name(path) == '.')
        path = arena_keep(arena, file_real_path(request->host, path));
    return path ? arena_keep(arena, file_relative_path(request->host, folder, path)) : NULL;
}

static bool find_paths(struct addition *self, struct newcomer *newcomer) {
    const struct intake_item *item = newcomer->item;
    newcomer->files = arena_alloc(self->arena, item->file_count, sizeof *newcomer->files);
    for (size_t i = 0; i < item->file_count; i++) {
        const char *file = newcomer->files[i] = relative_path(self->request, item->files[i], self->arena);
        if (!file || strchr(file, '\\') || !text_equal(file, arena_keep(self->arena, utf8_repair(file))))
            return diag_error_in(self->diag, item->files[i],
                                 "this path cannot be written in a manifest; rename its folder");
    }
    newcomer->folder = item->folder ? relative_path(self->request, item->folder, self->arena) : NULL;
    newcomer->added->file = newcomer->files[0];
    return true;
}

static void settle(struct newcomer *newcomer, enum added_how how, const struct animation_spec *spec,
                   struct arena *arena) {
    *newcomer->added = (struct added){how, spec->place->subject.entry, newcomer->files[0],
                                      arena_format(arena, "%s", spec->name), false};
}

static void find_listed(struct addition *self) {
    const struct manifest *manifest = &self->patterns.manifest;
    struct strmap listed = {0};
    for (size_t i = manifest->count; i-- > 0;)
        for (size_t k = 0;
             !manifest->animations[i].source.by_pattern && k < manifest->animations[i].source.path_count; k++)
            strmap_put(&listed, manifest->animations[i].source.paths[k], i);
    for (size_t i = 0, index; i < self->intake->count; i++) {
        char *path = path_join(manifest->folder, self->all[i].files[0]);
        if (is_emoji(self->all[i].item) && strmap_get(&listed, path, &index))
            settle(&self->all[i], ADDED_BEFORE, &manifest->animations[index], self->arena);
        free(path);
    }
    strmap_free(&listed);
}

static void exclude_path(struct addition *self, const char *path) {
    const char *relative = relative_path(self->request, path, self->arena);
    if (relative)
        pattern_edit_exclude(&self->patterns, relative);
}

/* A build names each zip and video that is not in the pack, unless the pattern for all pictures excludes it.
 */
static void exclude_unread(struct addition *self, const char *path) {
    bool is_unread = text_ends_with(path, ".zip") || format_is_video(format_of_name(path));
    const char *relative = is_unread && file_kind(self->request->host, path) == FILE_REGULAR
                               ? relative_path(self->request, path, self->arena)
                               : NULL;
    if (relative && path_is_contained(relative))
        pattern_edit_exclude_unfound(&self->patterns, relative);
}

/* Excludes from the patterns each file that is not an emoji, or that they would read in the wrong way. */
static void exclude_misfits(struct addition *self) {
    for (size_t i = 0; i < self->intake->left_out_count; i++) {
        exclude_path(self, self->intake->left_out[i].path);
        exclude_unread(self, self->intake->left_out[i].path);
    }
    for (size_t i = 0; i < self->intake->origin_count; i++)
        exclude_path(self, self->intake->origins[i].path);
    for (size_t i = 0; !self->request->takes_base && i < self->intake->count; i++)
        if (!is_emoji(&self->intake->items[i]))
            exclude_unread(self, self->intake->items[i].files[0]);
    for (size_t at = 0; at < self->intake->count; at++) {
        struct newcomer *newcomer = &self->all[at];
        const struct intake_item *item = newcomer->item;
        const struct pattern_finds *pattern = newcomer->pattern =
            pattern_edit_find(&self->patterns, newcomer->files[0]);
        bool fits =
            item->kind == INTAKE_GIF || (item->kind == INTAKE_SHEET && pattern && pattern->kind == KEY_SHEET);
        /* A file that is added under another name stays in a pattern that the user wrote, and so gives a
         * second emoji. It leaves the pattern for all pictures, which `init` wrote. */
        if (self->request->name && pattern && pattern->finds_all)
            fits = false;
        if (fits || newcomer->added->how)
            continue;
        if (newcomer->folder)
            pattern_edit_exclude(&self->patterns, newcomer->folder);
        for (size_t i = 0; !newcomer->folder && i < item->file_count; i++)
            pattern_edit_exclude(&self->patterns, newcomer->files[i]);
    }
}

/* A file or folder may be called <name>, which in `name` would be a slot. */
static const char *without_slots(const char *name, struct arena *arena) {
    return naming_has_slot(name) ? arena_keep(arena, text_replace(name, "<", "")) : name;
}

static bool claim_name(struct addition *self, const char *name) {
    return !strmap_get(&self->keywords, arena_format(self->arena, ":%s:", name), NULL) &&
           name_claim(&self->ids, name);
}

/* An item with states has a name for each of them too. */
static bool claim_for(struct addition *self, const struct intake_item *item, const char *name) {
    bool is_free = claim_name(self, name);
    for (size_t i = 0; is_free && i < item->state_count; i++)
        is_free = claim_name(self, arena_format(self->arena, "%s_%s", name, item->states[i].name));
    return is_free;
}

static void claim_own_name(struct addition *self, struct newcomer *newcomer,
                           const struct animation_spec *found) {
    const struct intake_item *item = newcomer->item;
    if (found)
        settle(newcomer, ADDED_BY_PATTERN, found, self->arena);
    if (!found || item->is_listed)
        newcomer->added->name = item->name;
    newcomer->clashes = !claim_for(self, item, newcomer->added->name);
    /* The keyword of a number has its folder's name too. */
    if (found && found->keyword_count && !newcomer->clashes && naming_is_number(newcomer->added->name))
        strmap_add(&self->keywords, found->keywords[0]);
}

static bool is_built(struct addition *self, const struct animation_spec *spec) {
    return spec &&
           strmap_get(&self->built, arena_format(self->arena, "%s %s", spec->id, spec->source.label), NULL);
}

/* Beside a newcomer of that name, the manifest no longer shows that <slug> gave a built emoji this keyword.
 */
static void keep_slug(struct addition *self, const struct animation_spec *spec) {
    if (is_built(self, spec))
        strmap_add(&self->keywords, arena_format(self->arena, ":%s:",
                                                 (char *)arena_keep(self->arena, name_to_slug(spec->name))));
}

/* Which items have the first choice of a name. One that has been built keeps it, and an animation comes
 * before its still. */
enum { RANK_BUILT, RANK_LISTED, RANK_ANIMATED, RANK_STILL, RANK_COUNT };

static int rank_of(struct addition *self, const struct intake_item *item,
                   const struct animation_spec *found) {
    return is_built(self, found) ? RANK_BUILT
           : item->is_listed     ? RANK_LISTED
           : item->is_animated   ? RANK_ANIMATED
                                 : RANK_STILL;
}

/* The names of all other emoji come first, and then those of the items by their rank and their order. */
static void claim_names(struct addition *self, const struct manifest *manifest) {
    struct strmap newcomers = {0}, specs = {0};
    history_list_built(manifest, &self->built);
    for (size_t i = 0; i < self->intake->count; i++)
        if (!self->all[i].added->how)
            strmap_add(&newcomers, self->all[i].files[0]);
    for (size_t i = manifest->count; i-- > 0;) {
        const struct animation_spec *spec = &manifest->animations[i];
        if (spec->source.by_pattern && strmap_get(&newcomers, spec->source.label, NULL)) {
            strmap_put(&specs, spec->source.label, i);
            continue;
        }
        strmap_add(&self->ids, spec->id);
        keep_slug(self, spec);
        for (size_t k = 0; k < spec->keyword_count; k++)
            strmap_add(&self->keywords, spec->keywords[k]);
    }
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (size_t at = 0, index; at < self->intake->count; at++) {
            struct newcomer *newcomer = &self->all[at];
            const struct animation_spec *found =
                strmap_get(&specs, newcomer->files[0], &index) ? &manifest->animations[index] : NULL;
            if (!newcomer->added->how && is_emoji(newcomer->item) &&
                rank_of(self, newcomer->item, found) == rank) {
                claim_own_name(self, newcomer, found);
                keep_slug(self, found);
            }
        }
    }
    strmap_free(&newcomers);
    strmap_free(&specs);
}

/* The name with its folder's before it, or else with a number after it. */
static const char *free_name(struct addition *self, const struct newcomer *newcomer) {
    struct arena *arena = self->arena;
    const char *start = arena_format(arena, "%.*s", LONGEST_MADE_NAME, newcomer->item->name);
    const char *wanted = without_slots(arena_keep(arena, utf8_repair(start)), arena);
    const char *path = newcomer->folder ? newcomer->folder : newcomer->files[0];
    const char *folder = without_slots(path_name(arena_keep(arena, path_folder(path))), arena);
    const char *name = arena_format(arena, "%s_%s", folder, wanted),
               *id = arena_keep(arena, name_to_id(wanted));
    if (*folder != '.' && strlen(name) <= LONGEST_MADE_NAME && claim_for(self, newcomer->item, name))
        return name;
    size_t number = 1;
    strmap_get(&self->numbers, id, &number);
    do
        name = arena_format(arena, "%s_%zu", wanted, ++number);
    while (!claim_for(self, newcomer->item, name));
    strmap_put(&self->numbers, id, number);
    return name;
}

static bool has_other_name(const struct addition *self, const struct newcomer *newcomer) {
    const struct intake_item *item = newcomer->item;
    return item->is_listed &&
           !text_equal(item->name, naming_implied(KEY_GIF, newcomer->files[0], false, self->arena));
}

static void resolve_clashes(struct addition *self) {
    const struct addition_request *request = self->request;
    for (size_t i = 0; i < self->intake->count; i++) {
        struct newcomer *newcomer = &self->all[i];
        struct added *added = newcomer->added;
        added->renamed = newcomer->clashes && !request->name && !request->exact;
        /* An entry with another name would give a second emoji beside the pattern's. */
        if (added->renamed || (newcomer->clashes && request->name) ||
            (added->how == ADDED_BY_PATTERN && has_other_name(self, newcomer)))
            pattern_edit_exclude(&self->patterns, newcomer->files[0]);
        added->name = request->name    ? request->name
                      : added->renamed ? free_name(self, newcomer)
                                       : added->name;
    }
}

static struct field *source_of(struct document *document, const struct newcomer *newcomer) {
    if (newcomer->folder || newcomer->item->kind != INTAKE_FRAMES)
        return field_text(document, newcomer->folder ? newcomer->folder : newcomer->files[0]);
    struct field *list = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < newcomer->item->file_count; i++)
        field_append(document, list, field_text(document, newcomer->files[i]));
    return list;
}

static struct field *states_of(struct document *document, const struct intake_item *item) {
    struct field *states = field_empty(document, NODE_MAP);
    for (const struct aseprite_tag *tag = item->states; tag && tag < item->states + item->state_count;
         tag++) {
        struct field *keys = field_empty(document, NODE_MAP);
        edit_set(document, keys, KEY_ORDER,
                 field_text(document, arena_format(&document->arena, "%d-%d", tag->from, tag->to)));
        if (tag->pingpong)
            edit_set(document, keys, KEY_PLAY, field_word(document, "pingpong"));
        field_put(document, states, tag->name, keys);
    }
    return states;
}

static void set_all(struct document *document, struct field *entry, const struct field *keys) {
    for (size_t i = 0; keys && i < keys->count; i += 2)
        edit_set(document, entry, key_find(keys->items[i]->text, IN_ENTRY), keys->items[i + 1]);
}

/* Whether a pattern would give the file less than the intake knows of it. */
static bool needs_keys(const struct addition *self, const struct newcomer *newcomer) {
    const struct intake_item *item = newcomer->item;
    return item->category || item->state_count || self->inherited[newcomer - self->all];
}

static void add_entry(struct addition *self, struct field *list, const struct newcomer *newcomer) {
    struct document *document = self->request->document;
    const struct field *keys = self->request->keys;
    enum key source = intake_key(newcomer->item->kind);
    struct field *entry = field_empty(document, NODE_MAP);
    bool in_root = !strchr(newcomer->files[0], '/'), overrides = newcomer->added->how == ADDED_BY_PATTERN;
    const char *name = newcomer->added->name;
    if (self->request->name || newcomer->added->renamed ||
        ((!overrides || newcomer->item->is_listed) &&
         !text_equal(name, naming_implied(source, newcomer->files[0], in_root, self->arena))))
        edit_set(document, entry, KEY_NAME, field_text(document, name));
    edit_set(document, entry, source, source_of(document, newcomer));
    if (newcomer->item->two_by_two)
        edit_set(document, entry, KEY_CUT, field_word(document, "2x2"));
    /* The pace of the usual colour code. Other keys may ask for a mode that has a pace of its own. */
    if (newcomer->item->two_by_two && !(keys && keys->count))
        edit_set(document, entry, KEY_FPS, field_word(document, "1"));
    if (newcomer->item->category)
        edit_set(document, entry, KEY_CATEGORY, field_text(document, newcomer->item->category));
    set_all(document, entry, self->inherited[newcomer - self->all]);
    set_all(document, entry, keys);
    if (newcomer->item->state_count)
        edit_set(document, entry, KEY_STATES, states_of(document, newcomer->item));
    if (newcomer->pattern && pattern_edit_has_excluded(&self->patterns, newcomer->files[0]))
        pattern_edit_hand_down(&self->patterns, newcomer->files[0], entry);
    field_append(document, list, entry);
    newcomer->added->how = ADDED_AS_ENTRY;
    newcomer->added->entry = (int)list->count;
}

static bool add_entries(struct addition *self) {
    const struct addition_request *request = self->request;
    bool has_keys = request->name || (request->keys && request->keys->count);
    struct field *list = NULL;
    for (size_t i = 0; i < self->intake->count; i++) {
        struct newcomer *newcomer = &self->all[i];
        enum added_how how = newcomer->added->how;
        /* An exclusion knows no letter case, so it may have taken a second file from its pattern. */
        if (!is_emoji(newcomer->item) || how == ADDED_BEFORE ||
            (how == ADDED_BY_PATTERN && !has_keys && !needs_keys(self, newcomer) &&
             !pattern_edit_has_excluded(&self->patterns, newcomer->files[0])))
            continue;
        if (!list && !(list = edit_section(request->document, KEY_ANIMATIONS)))
            return diag_error_in(
                self->diag, request->manifest_path,
                "`animations` is not a list; start each entry with a dash, like `- gif: wizard.gif`");
        add_entry(self, list, newcomer);
    }
    return true;
}

static bool apply(struct addition *self) {
    const struct addition_request *request = self->request;
    self->inherited = arena_alloc(self->arena, self->intake->count, sizeof(struct field *));
    if (request->rereads && !rereading_prepare(request, self->intake, self->inherited, self->diag))
        return false;
    if (!pattern_edit_open(&self->patterns, request->host, request->manifest_path, request->document,
                           self->diag))
        return false;
    if (!request->exact)
        find_listed(self);
    exclude_misfits(self);
    struct manifest narrowed = {0};
    bool changed = self->patterns.changed;
    bool ok = !changed || pattern_edit_read(&self->patterns, &narrowed, self->diag);
    if (ok) {
        claim_names(self, changed ? &narrowed : &self->patterns.manifest);
        resolve_clashes(self);
    }
    manifest_free(&narrowed);
    return ok && add_entries(self);
}

struct added *addition_apply(const struct addition_request *request, struct intake *intake,
                             struct diag *diag) {
    struct addition self = {request, intake, &intake->arena, .diag = diag};
    struct added *added = arena_alloc(self.arena, intake->count, sizeof *added);
    self.all = arena_alloc(self.arena, intake->count, sizeof *self.all);
    bool ok =
        !request->name || intake->count <= 1 ||
        diag_error(diag, "one name cannot serve %zu pictures; add them one by one, or leave out the name",
                   intake->count);
    for (size_t i = 0; ok && i < intake->count; i++) {
        self.all[i] = (struct newcomer){&intake->items[i], .added = &added[i]};
        ok = find_paths(&self, &self.all[i]);
    }
    ok = ok && apply(&self);
    pattern_edit_free(&self.patterns);
    strmap_free(&self.ids);
    strmap_free(&self.keywords);
    strmap_free(&self.numbers);
    strmap_free(&self.built);
    return ok ? added : NULL;
}
