#include "pack/lock/relative.h"

#include "pack/lock/entry.h"

/* The first format that says which strings were released. Of an older file, any may have been. */
#define FORMAT_WITH_RELEASES 3

static bool may_be_released(const struct lock *lock, const struct lock_string *string) {
    return string->reach || lock->format < FORMAT_WITH_RELEASES;
}

/* A malloc'ed flag for each character. */
static bool *find_released(const struct lock *lock) {
    bool *released = mem_alloc(CHARACTER_COUNT, sizeof *released);
    for (size_t i = 0; i < lock->count; i++) {
        for (size_t k = 0; k < lock->entries[i].string_count; k++) {
            const struct lock_string *string = &lock->entries[i].strings[k];
            for (int at = 0; may_be_released(lock, string) && at < string->count; at++)
                released[string->glyphs[at].page] = released[string->glyphs[at].space] = true;
        }
    }
    released[0] = false;
    return released;
}

static bool uses_any(const struct lock_string *string, const bool *characters) {
    for (int at = 0; at < string->count; at++)
        if (characters[string->glyphs[at].page] || characters[string->glyphs[at].space])
            return true;
    return false;
}

/* Leaves as released only the strings that have none of these characters, as only those can be joined. */
static void give_way(struct lock *other, const bool *characters) {
    for (size_t i = 0; i < other->count; i++) {
        for (size_t k = 0; k < other->entries[i].string_count; k++) {
            struct lock_string *string = &other->entries[i].strings[k];
            bool is_joined = may_be_released(other, string) && !uses_any(string, characters);
            string->reach = is_joined ? REACH_RELEASED : REACH_BUILT;
        }
    }
}

void lock_heed_relative(struct lock *lock, struct lock *other) {
    if (!lock_is_related(lock, other, NULL))
        return;
    bool *own = find_released(lock), *theirs = find_released(other);
    for (size_t i = 0; i < other->retired_count; i++)
        theirs[other->retired[i]] = true;
    other->retired_count = 0;
    give_way(other, own);
    lock_join(lock, other, REACH_RELEASED);
    for (uint32_t character = 0; character < CHARACTER_COUNT; character++)
        if (theirs[character] && !(lock->states[character] & CHARACTER_HELD))
            lock_retire(lock, character);
    free(theirs);
    free(own);
}
