/* What the stages of lock_assign share. assign.c lists them. */
#pragma once

#include "pack/lock/entry.h"

/* An animation that the manifest lists. */
struct claimant {
    const struct lock_request *request;
    struct lock_entry *entry;
    const struct lock_glyph *pinned; /* the glyph that has its `char`; NULL while it has no string */
    bool newly_pinned;
    bool has_other_parts;
    bool told;    /* of a character that another has too */
    bool refused; /* it has had an error about a contested character */
};

struct assignment {
    struct lock *lock;
    struct claimant *claimants;
    size_t count;
    struct diag *diag;
    bool exhausted;
};

/* Leaves under each listed id the entry of that very animation, or none. */
void owners_find(struct assignment *self, const json_t *last_build);

/* Once each claimant has its entry: notes in the lock what is listed and what is gone. */
void owners_note(struct assignment *self, struct characters *assigned);

/* Leaves no character with two owners, or else reports an error. */
void claims_settle(struct assignment *self);

/* lock_take_free, which notes when none is left. */
uint32_t assignment_take_free(struct assignment *self);

/* Adds the character to the map with this owner, unless it is there. Returns the owner before, or SIZE_MAX.
 */
size_t claims_add(struct strmap *map, const char *font, uint32_t character, size_t owner);
