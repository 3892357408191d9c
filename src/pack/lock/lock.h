/* The lock file: which animation has which characters, so that old signs and books keep their pictures.
 * docs/reference/lock-file.md describes the format. */
#pragma once

#include "base/util/host.h"
#include "base/util/json.h"
#include "base/util/limits.h"
#include "base/util/strmap.h"
#include "pack/manifest/spec.h"

#define OLD_BLANK (-1)

/* How far a string of characters is known to have come. */
enum lock_reach {
    REACH_BUILT,
    REACH_RELEASED, /* it was deployed or downloaded */
    REACH_SERVER,   /* the record of the server that is being deployed to has it */
};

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
    const char *known_as;  /* its id in the lock file as read; NULL if it is new */
    const char *resembles; /* for a new one, the id of a removed one that it may be; or NULL */
    bool is_back;          /* the lock had it as removed */
    bool has_other_parts;  /* than its text had before, where either has several */
};

/* What an animation needs characters for. */
struct lock_request {
    const struct animation_spec *spec;
    int count;           /* of glyphs */
    int longest_shift;   /* back, that its pages can make up for */
    int advance;         /* of its picture */
    int earlier_advance; /* of a page at the last build, which format 1 does not record */
    const char *picture; /* the lock_fingerprint of its files; NULL if not known */
};

struct lock {
    const char *path; /* borrowed */
    struct lock_entry *entries;
    size_t count;
    struct strmap index; /* of the entries, by id */
    uint32_t *retired;
    size_t retired_count;
    uint8_t *states;         /* why each character is not free */
    uint32_t next;           /* where the search for a free one goes on */
    const char *as_read;     /* what the file said, as packgen prints it; NULL if there was no file */
    const char *promised;    /* the part of that which --locked guards */
    int format;              /* 0 if there was no file */
    struct bytes contents;   /* of the file */
    bool joined;             /* it had the two sides of a merge conflict */
    struct strings removals; /* the names that the last build had and this one has not */
    struct strmap reserved;  /* a font and a character, to one of `reservers` */
    struct strings reservers;
    bool may_move; /* an animation may lose its character to something else on the server */
    struct arena arena;
};

/* What a deploy does to the emoji that players have, by name. Starts zeroed. */
struct server_changes {
    struct strings gained, lost, renamed;
    struct strings unknown; /* those of `lost` that this project never had */
};

/* A malloc'ed path: the manifest's, ending in .lock. */
char *lock_path_for(const char *manifest_path);

/* Reads the file, or starts empty if there is none. Free the lock whatever the result. */
bool lock_load(struct host *host, struct lock *lock, const char *path, struct diag *diag);

/* The same for a file's contents. `data` is NULL for no file. */
bool lock_parse(struct lock *lock, const char *path, struct bytes contents, struct diag *diag);

/* Makes the two versions that a merge conflict's markers stand for. False unless there are markers, and each
 * conflict ends. */
bool lock_split_conflicts(struct bytes text, struct buffer sides[2]);

/* A hash as the file holds it. */
const char *lock_fingerprint(struct arena *arena, uint64_t hash);

/* Adds what another lock of the project knows. With REACH_BUILT the two are equals, as in a merge. Otherwise
 * only the other's released strings are added, with that reach, and an animation that is new here counts as
 * removed. */
void lock_join(struct lock *lock, const struct lock *other, enum lock_reach reach);

/* Whether the two have an animation in common, with one character. Only those with one of `ids` count, unless
 * that is NULL. */
bool lock_is_related(const struct lock *lock, const struct lock *other, const struct strmap *ids);

/* Says that something else on the server has the character. `owner` is a message that names it. */
void lock_reserve(struct lock *lock, const char *font, uint32_t character, const char *owner);

/* The same for all that another pack has released. */
void lock_reserve_all(struct lock *lock, const struct lock *other, const char *pack_name);

/* Keeps a character from ever being assigned, in this build and later ones. */
void lock_retire(struct lock *lock, uint32_t character);

/* Keeps a character from being assigned in this build. */
void lock_avoid(struct lock *lock, uint32_t character);

/* Hands out new characters from this one on. */
void lock_start_at(struct lock *lock, uint32_t character);

/* Gives each animation the characters that it has had, if they suit its glyphs, or else new ones.
 * `last_build` has the last report's animations by id, or is NULL: format 1 does not record a font or how
 * many pages were in use. What `assigned` points to belongs to the lock. Call it once. After an
 * error `assigned` is still filled, for a preview, but the lock must not be saved. */
bool lock_assign(struct lock *lock, const struct lock_request *requests, size_t count,
                 const json_t *last_build, struct characters *assigned, struct diag *diag);

/* Whether the file must change for the characters to be as they are now: what --locked forbids. The file's
 * format does not count, nor do its notes of pictures and releases, so an older file passes. */
bool lock_must_change(const struct lock *lock);

/* After lock_assign and lock_must_change, brings the lock up to the latest format. */
void lock_update(struct lock *lock);

/* Notes that players may see each animation that is not removed. */
void lock_note_released(struct lock *lock);

/* Whether a server may have had some animation: one is noted as released, or is from a file too old to tell.
 */
bool lock_may_be_live(const struct lock *lock);

/* Whether some animation has or had a glyph among these characters. */
bool lock_has_pages_among(const struct lock *lock, uint32_t first, uint32_t count);

/* After lock_assign, for a lock that was joined with a server's record. */
void lock_compare_with_server(const struct lock *lock, struct server_changes *changes);
void server_changes_free(struct server_changes *changes);

/* Exchanges all that the lock holds for two ids. Either may be absent. */
void lock_swap(struct lock *lock, const char *id_a, const char *id_b);

/* Whether the animation got its one character when `pages` was 1 by default. It keeps that default, and so
 * its character, until lock_free_pages says that it no longer needs it. */
bool lock_holds_to_one_page(const struct lock *lock, const char *id);
void lock_free_pages(struct lock *lock, const char *id);

bool lock_has(const struct lock *lock, const char *id);

/* The id of each of the lock's `count` entries; NULL for one that is gone. */
const char *lock_id(const struct lock *lock, size_t index);

/* The file from which the last build made the animation. NULL if it had none of that id, or if the lock is
 * too old to tell. */
const char *lock_source(const struct lock *lock, const char *id);

/* The lock as packgen prints it. Owned by the arena. */
struct bytes lock_print(const struct lock *lock, struct arena *arena);

/* What the file should hold: its own bytes, unless the lock now says something else. Layout and line ends do
 * not count. Owned by the arena. */
struct bytes lock_text(const struct lock *lock, struct arena *arena);

void lock_free(struct lock *lock);
