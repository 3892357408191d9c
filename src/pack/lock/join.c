/* Joins two locks that began as one: the sides of a merge conflict, or a project's and a server's. Entries
 * are matched by their origin, as either lock may have renamed one or given its name to another animation. */
#include "pack/lock/entry.h"

#include "pack/manifest/names.h"

static bool starts_with_glyphs(const struct lock_string *string, const struct lock_string *start) {
    for (int at = 0; at < start->count; at++)
        if (at == string->count || string->glyphs[at].page != start->glyphs[at].page ||
            string->glyphs[at].space != start->glyphs[at].space)
            return false;
    return true;
}

static void join_string(struct lock *lock, struct lock_entry *entry, struct lock_string added) {
    added.glyphs =
        arena_keep(&lock->arena, mem_copy(added.glyphs, (size_t)added.count * sizeof *added.glyphs));
    for (int at = 0; at < added.count; at++) {
        lock->states[added.glyphs[at].page] |= CHARACTER_HELD;
        lock->states[added.glyphs[at].space] |= CHARACTER_HELD;
    }
    for (struct lock_string *own = entry->strings; own && own < entry->strings + entry->string_count; own++) {
        if (!starts_with_glyphs(own, &added) && !starts_with_glyphs(&added, own))
            continue;
        added.reach = own->reach = own->reach > added.reach ? own->reach : added.reach;
        if (added.count > own->count || (added.count == own->count && added.shown < own->shown))
            *own = added;
        return;
    }
    for (int at = 0; at < added.count; at++)
        if (lock->states[added.glyphs[at].page] & CHARACTER_RETIRED)
            lock->states[added.glyphs[at].page] |= CHARACTER_RETIRED_ELSEWHERE;
    APPEND(entry->strings, entry->string_count, added);
}

static void join_names(struct strings *to, const struct strings *from) {
    for (size_t i = 0; i < from->count; i++)
        lock_note_name(to, from->items[i]);
}

void lock_join_entries(struct lock *lock, struct lock_entry *to, const struct lock_entry *from,
                       enum lock_reach reach) {
    for (size_t i = 0; i < from->string_count; i++) {
        struct lock_string string = from->strings[i];
        /* A `char` has taken the string's place since. */
        bool is_replaced = to->string_count && !lock_string_starting_with(to, string.glyphs->page) &&
                           lock->states[string.glyphs->page] & CHARACTER_RETIRED;
        if (is_replaced || (reach && !string.reach))
            continue;
        string.reach = reach ? reach : string.reach;
        join_string(lock, to, string);
    }
    join_names(&to->fonts, &from->fonts);
    join_names(&to->was, &from->was);
    join_names(&to->origins, &from->origins);
    to->format_1 = !to->fonts.count;
    to->server_id = to->server_id ? to->server_id : from->server_id;
}

bool lock_share_origin(const struct lock_entry *a, const struct lock_entry *b) {
    for (size_t i = 0; i < a->origins.count; i++)
        if (lock_lists_name(&b->origins, a->origins.items[i]))
            return true;
    return false;
}

static bool share_string(const struct lock_entry *a, const struct lock_entry *b) {
    for (size_t i = 0; i < b->string_count; i++)
        if (lock_string_starting_with(a, b->strings[i].glyphs->page))
            return true;
    return !b->string_count;
}

/* Leads from each origin, and from each id that was taken over, to its entry. */
static void index_entries(const struct lock *lock, struct strmap *origins, struct strmap *heirs) {
    for (size_t i = 0; i < lock->count; i++) {
        const struct lock_entry *entry = &lock->entries[i];
        for (size_t k = 0; entry->id && k < entry->origins.count; k++)
            strmap_put(origins, entry->origins.items[k], i);
        for (size_t k = 0; entry->id && k < entry->was.count; k++)
            strmap_put(heirs, entry->was.items[k], i);
    }
}

/* NULL if the lock does not know the animation. Before format 3 the origin changed with the id, so only `was`
 * tells of a rename. */
static struct lock_entry *counterpart(const struct lock *lock, const struct strmap *origins,
                                      const struct strmap *heirs, const struct lock_entry *other) {
    struct lock_entry *found = lock_find(lock, other->id);
    if (found && (lock_share_origin(found, other) || (!other->picture && share_string(found, other))))
        return found;
    size_t index;
    for (size_t k = 0; k < other->origins.count; k++)
        if (strmap_get(origins, other->origins.items[k], &index))
            return &lock->entries[index];
    if (!other->picture && strmap_get(heirs, other->id, &index) && share_string(&lock->entries[index], other))
        return &lock->entries[index];
    for (size_t k = 0; k < other->was.count; k++)
        if ((found = lock_find(lock, other->was.items[k])) && !found->picture && share_string(found, other))
            return found;
    return NULL;
}

static const char *kept_text(struct lock *lock, const char *text) {
    return text ? arena_keep(&lock->arena, mem_string(text)) : NULL;
}

static struct lock_entry *add_unknown(struct lock *lock, const struct lock_entry *other,
                                      enum lock_reach reach) {
    struct lock_entry *namesake = lock_find(lock, other->id);
    /* Each branch has given the name to another picture. Only the picture can tell which the manifest means.
     */
    if (namesake && !reach)
        namesake->removed = true;
    bool is_removed = reach || namesake || other->removed;
    struct lock_entry *entry = lock_add(lock, namesake ? lock_spare_id(lock, other->id, NULL) : other->id);
    entry->read_id = reach ? NULL : entry->id;
    entry->source = kept_text(lock, other->source);
    entry->picture = kept_text(lock, other->picture);
    entry->removed = is_removed;
    entry->is_foreign = reach == REACH_SERVER;
    return entry;
}

static bool has_released_string(const struct lock_entry *entry) {
    for (size_t i = 0; i < entry->string_count; i++)
        if (entry->strings[i].reach)
            return true;
    return false;
}

void lock_join(struct lock *lock, const struct lock *other, enum lock_reach reach) {
    bool is_as_read = !lock_must_change(lock);
    struct strmap origins = {0}, heirs = {0};
    index_entries(lock, &origins, &heirs);
    for (size_t i = 0; i < other->count; i++) {
        const struct lock_entry *from = &other->entries[i];
        bool is_live = reach == REACH_SERVER && !from->removed;
        if (!from->id || (reach && !is_live && !has_released_string(from)))
            continue;
        struct lock_entry *entry = counterpart(lock, &origins, &heirs, from);
        if (entry && !reach)
            entry->removed = entry->removed && from->removed;
        entry = entry ? entry : add_unknown(lock, from, reach);
        lock_join_entries(lock, entry, from, reach);
        if (!text_equal(entry->id, from->id))
            lock_note_name(&entry->other_ids, from->id);
        if (from->picture)
            lock_note_name(&entry->other_pictures, from->picture);
        entry->server_id = is_live ? kept_text(lock, from->id) : entry->server_id;
    }
    for (size_t i = 0; i < other->retired_count; i++) {
        uint32_t character = other->retired[i];
        if (!(lock->states[character] & CHARACTER_RETIRED))
            lock->states[character] |= CHARACTER_RETIRED_ELSEWHERE;
        lock_retire(lock, character);
    }
    /* A server's record is there for the next deploy too, so --locked need not write down what it says. */
    if (is_as_read && reach == REACH_SERVER)
        lock_accept(lock);
    strmap_free(&origins);
    strmap_free(&heirs);
}

bool lock_is_related(const struct lock *lock, const struct lock *other, const struct strmap *ids) {
    struct strmap origins = {0}, heirs = {0};
    index_entries(lock, &origins, &heirs);
    bool related = false;
    for (size_t i = 0; !related && i < other->count; i++) {
        const struct lock_entry *from = &other->entries[i];
        const struct lock_entry *own = from->id ? counterpart(lock, &origins, &heirs, from) : NULL;
        related = own && share_string(own, from) && (!ids || strmap_get(ids, own->id, NULL));
    }
    strmap_free(&origins);
    strmap_free(&heirs);
    return related;
}

void lock_reserve_all(struct lock *lock, const struct lock *other, const char *pack_name) {
    for (size_t i = 0; i < other->count; i++) {
        const struct lock_entry *entry = &other->entries[i];
        char *owner = message_new("\"%s\" of the pack %s", entry->id, pack_name);
        for (size_t font = 0; font < entry->fonts.count; font++) {
            for (size_t k = 0; k < entry->string_count; k++) {
                const struct lock_string *string = &entry->strings[k];
                for (int at = 0; string->reach && at < string->count; at++) {
                    lock_reserve(lock, entry->fonts.items[font], string->glyphs[at].page, owner);
                    lock_reserve(lock, entry->fonts.items[font], string->glyphs[at].space, owner);
                }
            }
        }
        free(owner);
    }
    for (size_t i = 0; i < other->retired_count; i++)
        lock_avoid(lock, other->retired[i]);
}

static char *describe_rename(const struct lock_entry *entry) {
    char *from = name_from_id(entry->server_id), *to = name_from_id(entry->id),
         *text = message_new("%s to %s", from, to);
    free(from);
    free(to);
    return text;
}

void lock_compare_with_server(const struct lock *lock, struct server_changes *changes) {
    for (size_t i = 0; i < lock->count; i++) {
        const struct lock_entry *entry = &lock->entries[i];
        if (entry->id && entry->is_listed && !entry->server_id)
            strings_add(&changes->gained, name_from_id(entry->id));
        if (!entry->id || !entry->server_id)
            continue;
        if (!entry->is_listed)
            strings_add(&changes->lost, name_from_id(entry->server_id));
        else if (!text_equal(entry->id, entry->server_id))
            strings_add(&changes->renamed, describe_rename(entry));
        if (!entry->is_listed && entry->is_foreign)
            strings_add(&changes->unknown, name_from_id(entry->server_id));
    }
}

void server_changes_free(struct server_changes *changes) {
    strings_free(&changes->gained);
    strings_free(&changes->lost);
    strings_free(&changes->renamed);
    strings_free(&changes->unknown);
}
