/* The lock file: which animation has which characters, so that old signs and books keep their pictures.
 * docs/lock-file.md describes the format. */
#pragma once

#include "base/util/host.h"
#include "base/util/json.h"
#include "base/util/limits.h"
#include "base/util/strmap.h"
#include "pack/manifest/spec.h"

#define OLD_BLANK (-1)

/* A character that was handed out in a text or a font that the animation no longer uses. */
struct old_character {
    const char *font;
    uint32_t character;
    int page;    /* the glyph that it shows; one past the last for the one-page version; or OLD_BLANK */
    int advance; /* of a blank. Each undoes the shift before it, so that the old text is one picture wide */
};

/* What draws one animation: for each glyph its space, then its page. */
struct characters {
    uint32_t pages[MAX_PAGES];
    uint32_t spaces[MAX_PAGES]; /* 0 before the first */
    int shifts[MAX_PAGES];      /* of the pen by each space, which the page before it must make up for */
    const struct old_character *old;
    size_t old_count;
    const char *known_as; /* its id in the lock file as read; NULL if it is new */
    bool has_other_parts; /* than its text had before, where either has several */
};

/* What an animation needs characters for. */
struct lock_request {
    const struct animation_spec *spec;
    int count;           /* of glyphs */
    int longest_shift;   /* back, that its pages can make up for */
    int advance;         /* of its picture */
    int earlier_advance; /* of a page at the last build, which format 1 does not record */
};

struct lock {
    const char *path; /* borrowed */
    struct lock_entry *entries;
    size_t count;
    struct strmap index; /* of the entries, by id */
    uint32_t *retired;
    size_t retired_count;
    uint8_t *states;       /* why each character is not free */
    uint32_t next;         /* where the search for a free one goes on */
    const char *as_read;   /* what the file said, as packgen prints it; NULL if there was no file */
    struct bytes contents; /* of the file */
    bool joined;           /* it had the two sides of a merge conflict */
    struct arena arena;
};

/* A malloc'ed path: the manifest's, ending in .lock. */
char *lock_path_for(const char *manifest_path);

/* Reads the file, or starts empty if there is none. Free the lock whatever the result. */
bool lock_load(struct host *host, struct lock *lock, const char *path, struct diag *diag);

/* Keeps a character that the base pack draws from being assigned. */
void lock_avoid(struct lock *lock, uint32_t character);

/* Hands out new characters from this one on. */
void lock_start_at(struct lock *lock, uint32_t character);

/* Gives each animation the characters that it has had, if they suit its glyphs, or else new ones.
 * `last_build` has the last report's animations by id, or is NULL: format 1 does not record a font or how
 * many pages were in use. What `assigned` points to belongs to the lock. Call it once. After an
 * error `assigned` is still filled, for a preview, but the lock must not be saved. */
bool lock_assign(struct lock *lock, const struct lock_request *requests, size_t count,
                 const json_t *last_build, struct characters *assigned, struct diag *diag);

/* Notes which animations now take fewer glyphs than under timeline format 1. lock_assign leaves that out
 * unless the file changes anyway, so that an update of packgen alone passes --locked. */
void lock_note_fewer_glyphs(struct lock *lock);

/* Exchanges all that the lock holds for two ids. Either may be absent. */
void lock_swap(struct lock *lock, const char *id_a, const char *id_b);

bool lock_has(const struct lock *lock, const char *id);

/* The id of each of the lock's `count` entries; NULL for one that is gone. */
const char *lock_id(const struct lock *lock, size_t index);

/* Whether the lock now says something other than the file did. Layout and line ends do not count. */
bool lock_changed(const struct lock *lock);

/* What the file should hold: its own bytes, unless the lock has changed. Owned by the arena. */
struct bytes lock_text(const struct lock *lock, struct arena *arena);

void lock_free(struct lock *lock);
