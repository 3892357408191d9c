/* Decides which entry of the lock belongs to which animation. The name alone does not tell: an animation may
 * have been renamed, and a newcomer may have the name of one that is gone. */
#include "pack/lock/assignment.h"

#include "base/util/path.h"
#include "base/util/quote.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "pack/manifest/settings.h"

#include <string.h>

struct rename {
    struct lock_entry *from;
    const struct animation_spec *to;
};

struct search {
    struct assignment *assignment;
    struct lock *lock;
    struct strmap listed; /* the claimants, by id */
    struct strmap heirs;  /* the ids of those that take over an entry */
    struct rename *renames;
    size_t rename_count;
};

static bool are_equal(const char *a, const char *b) {
    return a && b && text_equal(a, b);
}

/* NULL if the manifest has no such id. */
static const struct lock_request *request_for(const struct search *self, const char *id) {
    size_t index;
    return id && strmap_get(&self->listed, id, &index) ? self->assignment->claimants[index].request : NULL;
}

static bool has_picture(const struct lock_entry *entry, const struct lock_request *request) {
    return entry && request &&
           (are_equal(entry->picture, request->picture) ||
            (request->picture && lock_lists_name(&entry->other_pictures, request->picture)));
}

static bool has_picture_or_file(const struct lock_entry *entry, const struct lock_request *request) {
    return has_picture(entry, request) || are_equal(entry->source, request->spec->source.label);
}

/* Before format 3, only the last report told which animations were in the pack, and from which files. */
static void learn_from_report(struct lock *lock, const json_t *last_build) {
    for (size_t i = 0; i < lock->count; i++) {
        struct lock_entry *entry = &lock->entries[i];
        if (!entry->read_id || entry->source || entry->removed)
            continue;
        const char *source = json_get_string(json_object_get(last_build, entry->read_id), "source");
        entry->source = source ? arena_keep(&lock->arena, mem_string(source)) : NULL;
        entry->removed = last_build && !source;
    }
}

/* Gives the entry the other id if the picture that the manifest lists there is its own. */
static void follow_other_id(struct search *self, const struct lock_entry *entry, const char *other_id) {
    const struct lock_request *request = request_for(self, other_id), *own = request_for(self, entry->id);
    const struct lock_entry *holder = lock_find(self->lock, other_id);
    if (request && (entry->picture ? has_picture(entry, request) && !has_picture(holder, request) &&
                                         !has_picture(entry, own)
                                   : !holder && !own))
        lock_swap(self->lock, entry->id, other_id);
}

/* An entry may have another id in a lock that was joined to this one, or have had one before a namesake came.
 */
static void follow_other_ids(struct search *self) {
    for (size_t i = 0; i < self->lock->count; i++) {
        const struct lock_entry *entry = &self->lock->entries[i];
        for (size_t k = 0; entry->id && k < entry->other_ids.count; k++)
            follow_other_id(self, entry, entry->other_ids.items[k]);
        const char *ending = entry->id && entry->picture ? strstr(entry->id, SPARE_ENDING) : NULL;
        if (ending)
            follow_other_id(
                self, entry,
                arena_keep(&self->lock->arena, mem_copy(entry->id, (size_t)(ending - entry->id))));
    }
}

/* Renames */

static void begin_rename(struct search *self, struct lock_entry *from, const struct animation_spec *to) {
    APPEND(self->renames, self->rename_count, (struct rename){from, to});
    strmap_add(&self->heirs, to->id);
    lock_set_id(self->lock, from, NULL);
}

static bool is_still_to_act(const struct lock_entry *entry, const char *was_id) {
    return !entry || !lock_lists_name(&entry->was, was_id);
}

/* Whether the animation that is listed under an entry's id is the one that had it at the last build. */
static bool stays(const struct search *self, const struct lock_entry *entry,
                  const struct lock_request *heir) {
    const struct lock_request *holder = request_for(self, entry->id);
    if (!holder || holder == heir)
        return false;
    for (size_t k = 0; k < holder->spec->was_count; k++)
        if (is_still_to_act(entry, holder->spec->was_ids[k]) &&
            (lock_has(self->lock, holder->spec->was_ids[k]) || request_for(self, holder->spec->was_ids[k])))
            return false;
    return has_picture_or_file(entry, holder) || !has_picture_or_file(entry, heir);
}

/* Whether the rename has been made before, but with another picture that then had the same two names. */
static bool is_repeated(const struct search *self, const struct lock_entry *from,
                        const struct claimant *claimant) {
    return has_picture(from, claimant->request) && !has_picture(claimant->entry, claimant->request) &&
           !stays(self, from, claimant->request);
}

/* A `was` acts once, so that its name is free for another animation afterwards. */
static void follow_was(struct search *self, const struct claimant *claimant, const struct strmap *spent) {
    const struct animation_spec *spec = claimant->request->spec;
    struct diag *diag = self->assignment->diag;
    size_t unknown = 0;
    for (size_t k = 0; k < spec->was_count; k++) {
        const char *id = spec->was_ids[k];
        struct lock_entry *from = lock_find(self->lock, id);
        if (!is_still_to_act(claimant->entry, id) && !is_repeated(self, from, claimant))
            continue;
        if (from && stays(self, from, claimant->request)) {
            diag_error_at(diag, spec_place(spec, KEY_WAS),
                          "\"%s\" cannot take the characters of \"%s\", which is still listed; remove `was`, "
                          "or the other entry",
                          spec->name, request_for(self, id)->spec->name);
            diag_advise_removal(diag, "was");
        } else if (from && (!(from->is_foreign || strmap_get(spent, id, NULL)) || !from->picture ||
                            has_picture_or_file(from, claimant->request))) {
            begin_rename(self, from, spec);
        } else {
            unknown++;
        }
    }
    if (unknown && unknown == spec->was_count && self->lock->as_read && !claimant->entry)
        diag_warning_at(diag, spec_place(spec, KEY_WAS),
                        "%s has no `%s` to take over, so \"%s\" gets new characters; check the spelling "
                        "of `was`, and that no other entry has it",
                        path_name(self->lock->path), spec->was_ids[0], spec->name);
}

static void find_renames_by_was(struct search *self) {
    struct strmap spent = {0};
    for (size_t i = 0; i < self->lock->count; i++) {
        const struct lock_entry *entry = &self->lock->entries[i];
        for (size_t k = 0; entry->id && k < entry->was.count; k++)
            if (!text_equal(entry->was.items[k], entry->id))
                strmap_add(&spent, entry->was.items[k]);
    }
    for (size_t i = 0; i < self->assignment->count; i++)
        follow_was(self, &self->assignment->claimants[i], &spent);
    strmap_free(&spent);
}

/* A `char` that starts a string of a removed animation takes all of that animation's characters. It takes
 * none of an animation that this project has only heard of. */
static void find_renames_by_char(struct search *self) {
    struct lock *lock = self->lock;
    struct strmap removed = {0};
    for (size_t i = 0; i < lock->count; i++) {
        const struct lock_entry *entry = &lock->entries[i];
        bool is_free = entry->id && !request_for(self, entry->id) && !entry->is_foreign;
        for (size_t k = 0; is_free && k < entry->string_count; k++)
            claims_add(&removed, entry->format_1 ? "" : entry->fonts.items[0], entry->strings[k].glyphs->page,
                       i);
    }
    for (size_t i = 0; i < self->assignment->count; i++) {
        const struct claimant *claimant = &self->assignment->claimants[i];
        const struct animation_spec *spec = claimant->request->spec;
        if (!spec->character || lock_string_starting_with(claimant->entry, spec->character))
            continue;
        size_t from = claims_add(&removed, spec->font, spec->character, SIZE_MAX);
        from = from != SIZE_MAX ? from : claims_add(&removed, "", spec->character, SIZE_MAX);
        if (from != SIZE_MAX && lock->entries[from].id)
            begin_rename(self, &lock->entries[from], spec);
    }
    strmap_free(&removed);
}

/* What was built under the new name meanwhile stays, as old text. */
static void end_renames(struct search *self) {
    struct lock *lock = self->lock;
    for (size_t i = self->rename_count; i-- > 0;) {
        struct lock_entry *from = self->renames[i].from,
                          *meanwhile = lock_find(lock, self->renames[i].to->id);
        strings_free(&from->was);
        if (meanwhile) {
            lock_join_entries(lock, from, meanwhile, REACH_BUILT);
            lock_set_id(lock, meanwhile, NULL);
        }
        lock_set_id(lock, from, self->renames[i].to->id);
    }
}

/* Newcomers */

static bool differ_only_in_ending(const char *a, const char *b) {
    char *first = path_with_ending(a, ""), *second = path_with_ending(b, "");
    bool equal = text_equal(first, second);
    free(first);
    free(second);
    return equal;
}

/* An animation keeps its characters when its picture is edited, or when its entry names another file. Any
 * other picture under its name is a newcomer. `moved` has the pictures that are listed under a name that did
 * not have them. */
static bool is_newcomer(const struct search *self, const struct lock_entry *entry,
                        const struct lock_request *request, const struct strmap *moved) {
    const struct animation_spec *spec = request->spec;
    if (has_picture(entry, request) || (spec->character && lock_string_starting_with(entry, spec->character)))
        return false;
    if (strmap_get(&self->heirs, spec->id, NULL))
        return entry->removed || (entry->source && !has_picture_or_file(entry, request));
    if (!entry->picture || !entry->source)
        return false;
    if (entry->removed || differ_only_in_ending(entry->source, spec->source.label))
        return entry->removed;
    const char *name = spec->settings ? settings_text(spec->settings, KEY_NAME, NULL) : NULL;
    /* Two texts that give one id differ only in capitals or punctuation. */
    bool is_retyped = spec->source.kind == SOURCE_TEXT && text_starts_with(entry->source, TEXT_LABEL);
    return (!is_retyped && (!name || naming_has_slot(name))) || strmap_get(moved, entry->picture, NULL);
}

static void set_aside_namesakes(struct search *self) {
    struct lock *lock = self->lock;
    const struct assignment *assignment = self->assignment;
    struct strmap moved = {0};
    for (size_t i = 0; i < assignment->count; i++) {
        const struct lock_request *request = assignment->claimants[i].request;
        if (request->picture && !has_picture(assignment->claimants[i].entry, request))
            strmap_add(&moved, request->picture);
    }
    for (size_t i = 0; i < assignment->count; i++) {
        const struct animation_spec *spec = assignment->claimants[i].request->spec;
        struct lock_entry *entry = lock_find(lock, spec->id);
        if (!entry || !is_newcomer(self, entry, assignment->claimants[i].request, &moved))
            continue;
        lock_set_id(lock, entry, lock_spare_id(lock, spec->id, &self->listed));
        if (!strmap_get(&self->heirs, spec->id, NULL))
            diag_warning_at(
                assignment->diag, spec_place(spec, source_key(spec->source.kind)),
                "\"%s\" had another picture before (%s), so this one gets new characters, and old "
                "signs and books show a box; if it is the same emoji, give it `was: %s`",
                spec->name, entry->source, quote_yaml_if_needed(&lock->arena, entry->id));
    }
    strmap_free(&moved);
}

void owners_find(struct assignment *assignment, const json_t *last_build) {
    struct search self = {assignment, .lock = assignment->lock};
    for (size_t i = 0; i < assignment->count; i++)
        strmap_put(&self.listed, assignment->claimants[i].request->spec->id, i);
    learn_from_report(self.lock, last_build);
    follow_other_ids(&self);
    for (size_t i = 0; i < assignment->count; i++)
        assignment->claimants[i].entry = lock_find(self.lock, assignment->claimants[i].request->spec->id);
    /* All leave their ids before any arrives, so that two animations can exchange names. */
    find_renames_by_was(&self);
    find_renames_by_char(&self);
    set_aside_namesakes(&self);
    end_renames(&self);
    free(self.renames);
    strmap_free(&self.heirs);
    strmap_free(&self.listed);
}

/* Where <slug> would give two emoji one keyword, each gets its name there instead. A newcomer whose name is
 * that slug would so end up with the keyword of a built emoji. */
static void check_keyword(const struct assignment *self, const struct animation_spec *spec,
                          const struct strmap *newcomers) {
    const struct value *typed = spec->settings ? spec->settings->values[KEY_KEYWORDS] : NULL;
    struct arena arena = {0};
    const char *slug = arena_keep(&arena, name_to_slug(spec->name));
    bool has_slug = false;
    for (size_t k = 0; typed && k < typed->count && spec->keyword_count; k++)
        has_slug = has_slug || strstr(typed->texts[k], "<slug>");
    for (size_t k = 0, index; has_slug && *slug && k < spec->keyword_count; k++) {
        const char *had = arena_keep(&arena, text_replace(spec->keywords[k], spec->name, slug));
        if (text_equal(had, spec->keywords[k]) || !strmap_get(newcomers, had, &index))
            continue;
        const struct animation_spec *newcomer = self->claimants[index].request->spec;
        diag_error_at(self->diag, spec_place(newcomer, KEY_NAME),
                      "\"%s\" would take the keyword %s from \"%s\"; give it another `name`, or give \"%s\" "
                      "other `keywords`",
                      newcomer->name, had, spec->name, spec->name);
        diag_name_other(self->diag, &spec->place->subject);
        break;
    }
    arena_free(&arena);
}

static bool was_built(const struct lock_entry *entry) {
    return entry->read_id && !entry->removed;
}

static void check_keywords(const struct assignment *self) {
    struct strmap newcomers = {0}; /* by keyword */
    for (size_t i = 0; i < self->count; i++) {
        const struct animation_spec *spec = self->claimants[i].request->spec;
        for (size_t k = 0; !was_built(self->claimants[i].entry) && k < spec->keyword_count; k++)
            strmap_put(&newcomers, spec->keywords[k], i);
    }
    for (size_t i = 0; newcomers.count && i < self->count; i++)
        if (was_built(self->claimants[i].entry))
            check_keyword(self, self->claimants[i].request->spec, &newcomers);
    strmap_free(&newcomers);
}

/* What has changed */

/* `clues` leads from the picture, file and id of each removed animation to its place in the lock. A clue that
 * several share leads nowhere. */
static void add_clue(struct strmap *clues, const char *kind, const char *clue, size_t index) {
    if (!clue)
        return;
    char *key = mem_format("%s %s", kind, clue);
    strmap_put(clues, key, strmap_get(clues, key, NULL) ? SIZE_MAX : index);
    free(key);
}

static const char *likely_earlier_id(const struct lock *lock, const struct strmap *clues,
                                     const struct lock_request *request) {
    struct arena arena = {0};
    const char *source = request->spec->source.label, *found = NULL;
    const char *stem = arena_keep(&arena, name_to_id(arena_keep(&arena, path_stem(source))));
    const char *keys[] = {arena_format(&arena, "picture %s", request->picture ? request->picture : ""),
                          arena_format(&arena, "source %s", source), arena_format(&arena, "id %s", stem)};
    for (size_t i = 0, index; !found && i < COUNT_OF(keys); i++)
        if (strmap_get(clues, keys[i], &index) && index != SIZE_MAX)
            found = lock->entries[index].id;
    arena_free(&arena);
    return found;
}

void owners_note(struct assignment *self, struct characters *assigned) {
    struct lock *lock = self->lock;
    struct strmap clues = {0}, origins = {0};
    check_keywords(self);
    for (size_t i = 0; i < lock->count; i++) {
        struct lock_entry *entry = &lock->entries[i];
        for (size_t k = 0; k < entry->origins.count; k++)
            strmap_add(&origins, entry->origins.items[k]);
        if (!entry->id || entry->is_listed)
            continue;
        if (!entry->removed && entry->source && entry->read_id)
            strings_add(&lock->removals, name_from_id(entry->read_id));
        entry->removed = true;
        add_clue(&clues, "picture", entry->picture, i);
        add_clue(&clues, "source", entry->source, i);
        add_clue(&clues, "id", entry->id, i);
    }
    for (size_t i = 0; i < self->count; i++) {
        const struct lock_request *request = self->claimants[i].request;
        struct lock_entry *entry = self->claimants[i].entry;
        assigned[i].known_as = entry->read_id;
        assigned[i].is_back = entry->removed;
        entry->removed = false;
        entry->source = arena_keep(&lock->arena, utf8_repair(request->spec->source.label));
        entry->picture = request->picture ? arena_keep(&lock->arena, mem_string(request->picture)) : NULL;
        if (entry->origins.count)
            continue;
        assigned[i].resembles = likely_earlier_id(lock, &clues, request);
        const char *origin = request->picture;
        do
            origin = lock_make_origin(lock, entry->id, origin);
        while (!strmap_add(&origins, origin));
        lock_note_name(&entry->origins, origin);
    }
    strmap_free(&origins);
    strmap_free(&clues);
}
