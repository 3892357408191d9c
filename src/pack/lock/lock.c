#include "pack/lock/entry.h"

#include "base/util/path.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#define FIRST_SKIPPED 0xF800 /* CraftEngine's offset characters start here */
#define PLANE_15 0xF0000
#define LAST_ASSIGNED 0x10FFFD
#define NO_ENTRY SIZE_MAX

char *lock_path_for(const char *manifest_path) {
    /* A manifest that is itself called x.lock must not be its own lock file. */
    return text_ends_with(manifest_path, ".lock") ? mem_format("%s.lock", manifest_path)
                                                  : path_with_ending(manifest_path, ".lock");
}

struct lock_entry *lock_find(const struct lock *lock, const char *id) {
    size_t index;
    return strmap_get(&lock->index, id, &index) && index != NO_ENTRY ? &lock->entries[index] : NULL;
}

bool lock_holds_to_one_page(const struct lock *lock, const char *id) {
    const struct lock_entry *entry = lock_find(lock, id);
    return entry && entry->one_page;
}

void lock_free_pages(struct lock *lock, const char *id) {
    struct lock_entry *entry = lock_find(lock, id);
    if (entry)
        entry->one_page = false;
}

bool lock_has(const struct lock *lock, const char *id) {
    return lock_find(lock, id);
}

const char *lock_id(const struct lock *lock, size_t index) {
    return lock->entries[index].id;
}

const char *lock_source(const struct lock *lock, const char *id) {
    const struct lock_entry *entry = lock_find(lock, id);
    return entry && !entry->removed ? entry->source : NULL;
}

void lock_set_id(struct lock *lock, struct lock_entry *entry, const char *id) {
    if (entry->id)
        strmap_put(&lock->index, entry->id, NO_ENTRY);
    entry->id = id ? arena_keep(&lock->arena, mem_string(id)) : NULL;
    if (id)
        strmap_put(&lock->index, id, (size_t)(entry - lock->entries));
}

struct lock_entry *lock_add(struct lock *lock, const char *id) {
    APPEND(lock->entries, lock->count, (struct lock_entry){0});
    lock_set_id(lock, &lock->entries[lock->count - 1], id);
    return &lock->entries[lock->count - 1];
}

void lock_swap(struct lock *lock, const char *id_a, const char *id_b) {
    struct lock_entry *a = lock_find(lock, id_a), *b = lock_find(lock, id_b);
    if (a)
        lock_set_id(lock, a, NULL);
    if (b)
        lock_set_id(lock, b, id_a);
    if (a)
        lock_set_id(lock, a, id_b);
}

size_t lock_note_name(struct strings *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (text_equal(names->items[i], name))
            return i;
    strings_add(names, mem_string(name));
    return names->count - 1;
}

bool lock_lists_name(const struct strings *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (text_equal(names->items[i], name))
            return true;
    return false;
}

const char *lock_spare_id(struct lock *lock, const char *id, const struct strmap *taken) {
    const char *spare = arena_format(&lock->arena, "%s" SPARE_ENDING, id);
    for (int number = 2; lock_has(lock, spare) || (taken && strmap_get(taken, spare, NULL)); number++)
        spare = arena_format(&lock->arena, "%s" SPARE_ENDING "_%d", id, number);
    return spare;
}

const char *lock_fingerprint(struct arena *arena, uint64_t hash) {
    return arena_format(arena, "%012" PRIx64, hash >> 16);
}

static const char *origin_of(struct arena *arena, const char *id, const char *picture) {
    const char *both = arena_format(arena, "%s %s", id, picture ? picture : "");
    return lock_fingerprint(arena, XXH3_64bits(both, strlen(both)));
}

const char *lock_make_origin(struct lock *lock, const char *id, const char *picture) {
    return origin_of(&lock->arena, id, picture);
}

bool lock_may_be_live(const struct lock *lock) {
    struct arena arena = {0};
    bool may_be = false;
    for (size_t i = 0; i < lock->count && !may_be; i++) {
        const struct lock_entry *entry = &lock->entries[i];
        may_be = entry->id && lock_lists_name(&entry->origins, origin_of(&arena, entry->id, NULL));
        for (size_t k = 0; k < entry->string_count; k++)
            may_be = may_be || entry->strings[k].reach;
    }
    arena_free(&arena);
    return may_be;
}

bool lock_has_pages_among(const struct lock *lock, uint32_t first, uint32_t count) {
    for (size_t i = 0; i < lock->count; i++) {
        for (size_t k = 0; k < lock->entries[i].string_count; k++) {
            const struct lock_string *string = &lock->entries[i].strings[k];
            for (int glyph = 0; glyph < string->count; glyph++)
                if (string->glyphs[glyph].page - first < count)
                    return true;
        }
    }
    return false;
}

const struct lock_glyph *lock_string_starting_with(const struct lock_entry *entry, uint32_t character) {
    for (size_t i = 0; entry && i < entry->string_count; i++)
        if (entry->strings[i].glyphs->page == character)
            return entry->strings[i].glyphs;
    return NULL;
}

void lock_retire(struct lock *lock, uint32_t character) {
    if (character >= CHARACTER_COUNT || lock->states[character] & CHARACTER_RETIRED)
        return;
    lock->states[character] |= CHARACTER_HELD | CHARACTER_RETIRED;
    APPEND(lock->retired, lock->retired_count, character);
}

void lock_update(struct lock *lock) {
    lock->format = LOCK_FORMAT;
    for (size_t i = 0; i < lock->count; i++) {
        struct lock_entry *entry = &lock->entries[i];
        if (entry->is_listed) {
            entry->format_1 = false;
            entry->strings->shown_in_file = 0;
        }
    }
}

void lock_note_released(struct lock *lock) {
    for (size_t i = 0; i < lock->count; i++) {
        struct lock_entry *entry = &lock->entries[i];
        for (size_t k = 0; !entry->removed && k < entry->string_count; k++)
            entry->strings[k].reach = entry->strings[k].reach ? entry->strings[k].reach : REACH_RELEASED;
    }
}

void lock_avoid(struct lock *lock, uint32_t character) {
    if (character < CHARACTER_COUNT)
        lock->states[character] |= CHARACTER_AVOIDED;
}

void lock_start_at(struct lock *lock, uint32_t character) {
    lock->next = character;
}

uint32_t lock_take_free(struct lock *lock) {
    for (; lock->next <= LAST_ASSIGNED; lock->next++) {
        if (lock->next >= FIRST_SKIPPED && lock->next < PLANE_15)
            lock->next = PLANE_15;
        bool no_character = (lock->next & 0xFFFE) == 0xFFFE || (lock->next & ~0x7FFu) == 0xD800;
        if (!lock->states[lock->next] && !no_character) {
            lock->states[lock->next] = CHARACTER_HELD;
            return lock->next;
        }
    }
    return 0;
}

void lock_entry_free(struct lock_entry *entry) {
    free(entry->strings);
    strings_free(&entry->fonts);
    strings_free(&entry->was);
    strings_free(&entry->origins);
    strings_free(&entry->other_ids);
    strings_free(&entry->other_pictures);
}

void lock_free(struct lock *lock) {
    for (size_t i = 0; i < lock->count; i++)
        lock_entry_free(&lock->entries[i]);
    free(lock->entries);
    free(lock->retired);
    free(lock->states);
    strmap_free(&lock->index);
    strmap_free(&lock->reserved);
    strings_free(&lock->reservers);
    strings_free(&lock->removals);
    arena_free(&lock->arena);
    *lock = (struct lock){0};
}
