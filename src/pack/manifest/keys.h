/* The one table of the manifest's keys. Parsing, the specs, the help, the cache key, the report's `edited`
 * and the studio's fields all follow from its rows. */
#pragma once

#include "base/util/buffer.h"
#include "pack/manifest/spec.h"

/* Where a key may stand, or where a value comes from. A higher one is nearer, and wins. IN_PATTERN is only
 * ever a source: the entry whose pattern finds the file that this entry lists. */
enum scope { IN_TOP = 1, IN_PACK = 2, IN_DEFAULTS = 4, IN_PATTERN = 8, IN_ENTRY = 16, IN_STATE = 32 };

/* With the fields of struct value that each one sets. */
enum value_type {
    TYPE_NODE,      /* left to the caller */
    TYPE_TEXT,      /* texts[0] */
    TYPE_TEXTS,     /* one or a list, in texts */
    TYPE_NUMBER,    /* number */
    TYPE_SWITCH,    /* true or false, in number */
    TYPE_CHOICE,    /* number is the index of the choice */
    TYPE_CHOICES,   /* number has a bit for each choice */
    TYPE_PAIR,      /* 4x3, in number and second */
    TYPE_ORDER,     /* one or a list of numbers and ranges, in numbers */
    TYPE_FPS,       /* number and numbers[0] are the delay in microseconds */
    TYPE_DELAYS,    /* one or a list, in numbers as microseconds */
    TYPE_SECONDS,   /* number, in microseconds */
    TYPE_COLOUR,    /* number is a BACKGROUND_COLOUR */
    TYPE_COLOURS,   /* one or a list of those, in numbers; `false` is a list of one 0 */
    TYPE_CHARACTER, /* number */
};

enum key_group {
    GROUP_SOURCE,  /* which files, or which text */
    GROUP_TEXT,    /* only for a `text` */
    GROUP_CUT,     /* only for a `sheet` */
    GROUP_SHEET,   /* the kind and size of the sheet */
    GROUP_PICTURE, /* changes to every frame */
    GROUP_TIMING,  /* which frames, and for how long */
    GROUP_CHAT,    /* names and text; the only animation keys that leave the sheet's pixels alone */
    GROUP_PACK,
    GROUP_TOP,
};

/* Keys of one set say the same thing in different ways, so only one of them can count. */
enum rivals { RIVALS_NONE, RIVALS_SOURCE, RIVALS_CUT, RIVALS_PACE };

/* Where a value goes in struct animation_spec, or for GROUP_PACK in struct pack_spec. */
struct key_field {
    size_t offset, size; /* a size of 0 if the code that uses the key places it */
    size_t second;       /* the offset of a pair's other number, or of a list's count; else 0 */
};

struct key_rule {
    const char *name;
    enum key_group group;
    enum value_type type;
    const char *help; /* one short line */
    const char *alias;
    unsigned scopes;
    int least, most;            /* of a number, or of a list's length */
    int fallback;               /* the number when the key is not given */
    const char *const *choices; /* ended by NULL */
    const char *word;           /* may stand for a number, such as "auto" */
    int word_means;
    bool may_be_false;   /* `false` gives no text, or the number 0 */
    bool keeps_frames;   /* it only says how they are stored, so keys_edit_frames passes over it */
    unsigned only_modes; /* a bit for each mode that honours it; 0 for all */
    enum rivals rivals;
    struct key_field field;
};

extern const struct key_rule key_rules[ALL_KEYS];

/* Whether a typed word is `word`, in any letter case and with or without hyphens, underscores and spaces. */
bool key_spells(const char *typed, const char *word);

/* ALL_KEYS if none of the keys of these scopes is spelled so. */
enum key key_find(const char *typed, unsigned scopes);

/* The likeliest meaning of an unknown key, or NULL. */
const char *key_suggest(const char *typed, enum scope scope);

/* Whether two keys set one thing. A key is its own rival. */
bool keys_are_rivals(enum key a, enum key b);

/* Whether the key has a meaning in that mode. */
bool key_works_in(enum key key, enum mode mode);

/* Whether the key has a meaning with that key for a source. */
bool key_suits_source(enum key key, enum key source);

/* Whether its value names files that a build reads. */
bool key_names_files(enum key key);

/* Adds the value of every key that can change the sheet's pixels. The files' contents are not in it. */
void keys_fingerprint(const struct animation_spec *spec, struct buffer *out);

/* Whether a key of GROUP_PICTURE or GROUP_TIMING changes what the source shows. A field of 0 changes nothing.
 */
bool keys_edit_frames(const struct animation_spec *spec);

/* A message. */

const char *key_group_name(enum key_group group);
const char *mode_name(enum mode mode);
