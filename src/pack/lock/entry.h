/* The inside of a lock, shared by its store (lock.c), its text (file.c) and assign.c. */
#pragma once

#include "pack/lock/lock.h"

#define CHARACTER_COUNT 0x110000

enum { CHARACTER_HELD = 1, CHARACTER_AVOIDED = 2 };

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
};

struct lock_entry {
    const char *id;              /* NULL once another entry has taken its place */
    const char *read_id;         /* under which the file had it; NULL for a new one */
    struct lock_string *strings; /* the one in use first */
    size_t string_count;
    struct strings fonts; /* the one in use first; none if the file did not say */
    struct strings was;   /* the ids whose characters it has taken over */
    bool format_1;        /* its font, shifts and `shown` are guesses, which the file does not get */
};

/* NULL if there is none. An entry is valid until the next is added. */
struct lock_entry *lock_find(const struct lock *lock, const char *id);

struct lock_entry *lock_add(struct lock *lock, const char *id);

/* Gives the entry an id that no other has; NULL takes it out of the lock. */
void lock_set_id(struct lock *lock, struct lock_entry *entry, const char *id);

/* Adds the strings and fonts of `from` after those of `to`. */
void lock_join(struct lock_entry *to, const struct lock_entry *from);

/* Keeps a character from ever being assigned again. */
void lock_retire(struct lock *lock, uint32_t character);

/* A character that is now held; 0 if none is left. */
uint32_t lock_take_free(struct lock *lock);

/* Where the name is in the list, after adding it if it is new. */
size_t lock_note_name(struct strings *names, const char *name);

void lock_entry_free(struct lock_entry *entry);
