/* The inside of a lock, shared by the files of this folder. */
#pragma once

#include "pack/lock/lock.h"

#define CHARACTER_COUNT 0x110000

#define LOCK_FORMAT 3
#define SPARE_ENDING "_earlier"

enum {
    CHARACTER_HELD = 1,
    CHARACTER_AVOIDED = 2,
    CHARACTER_RETIRED = 4,
    CHARACTER_RETIRED_ELSEWHERE = 8, /* by a lock that was joined to this one, which may have handed it out */
};

struct lock_glyph {
    uint32_t page;
    uint32_t space; /* before the page; glyphs with one shift share it. 0 for the first glyph */
    int shift;      /* 0 if it is not known */
};

/* A string of characters that was handed out. */
struct lock_string {
    struct lock_glyph *glyphs; /* in the lock's arena */
    int count;
    /* The glyphs that are still in use. It never grows, as the shorter text would then be only a part. */
    int shown;
    /* For a string of several glyphs that was made for timeline format 1: what the file says of `shown`, and
     * goes on saying under --locked. Else 0. */
    int shown_in_file;
    enum lock_reach reach;
};

struct lock_entry {
    const char *id;              /* NULL once another entry has taken its place */
    const char *read_id;         /* under which the file had it; NULL for a new one */
    struct lock_string *strings; /* the one in use first */
    size_t string_count;
    struct strings fonts; /* the one in use first; none if the file did not say */
    struct strings was;   /* the ids whose characters it has taken over */
    bool format_1;        /* its font, shifts and `shown` are guesses, which the file does not get */

    /* What tells the animation from any other, whatever becomes of its name and picture. It has several if
     * `was` has joined entries. */
    struct strings origins;
    const char *source, *picture; /* as in a request, at the last build that had it; NULL if not known */
    bool removed;                 /* the last build did not have it */
    bool one_page;                /* see lock_holds_to_one_page */

    /* The rest is not in the file. */
    bool is_listed;                           /* lock_assign has found it in the manifest */
    struct strings other_ids, other_pictures; /* in the locks that were joined to this one */
    const char *server_id;                    /* under which players have it now; or NULL */
    bool is_foreign;                          /* only the server knew of it */
};

/* NULL if there is none. An entry is valid until the next is added. */
struct lock_entry *lock_find(const struct lock *lock, const char *id);

struct lock_entry *lock_add(struct lock *lock, const char *id);

/* Gives the entry an id that no other has; NULL takes it out of the lock. */
void lock_set_id(struct lock *lock, struct lock_entry *entry, const char *id);

/* An id like this one that neither the lock nor `taken` has. `taken` may be NULL. */
const char *lock_spare_id(struct lock *lock, const char *id, const struct strmap *taken);

/* Follows from the first id and picture, so that two builds of one project agree. `picture` is NULL for an
 * entry from before format 3. */
const char *lock_make_origin(struct lock *lock, const char *id, const char *picture);

bool lock_share_origin(const struct lock_entry *a, const struct lock_entry *b);

/* Adds the strings, fonts, earlier names and origins of `from` after those of `to`. `reach` is as for
 * lock_join. */
void lock_join_entries(struct lock *lock, struct lock_entry *to, const struct lock_entry *from,
                       enum lock_reach reach);

/* The string's glyphs, or NULL if there is none. `entry` may be NULL. */
const struct lock_glyph *lock_string_starting_with(const struct lock_entry *entry, uint32_t character);

/* From now on, lock_must_change compares with what the lock holds at present. */
void lock_accept(struct lock *lock);

/* A character that is now held; 0 if none is left. */
uint32_t lock_take_free(struct lock *lock);

bool lock_lists_name(const struct strings *names, const char *name);

/* Where the name is in the list, after adding it if it is new. */
size_t lock_note_name(struct strings *names, const char *name);

void lock_entry_free(struct lock_entry *entry);
