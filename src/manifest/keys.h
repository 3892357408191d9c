/* The manifest's keys: their spellings, where each may stand and what it takes. */
#pragma once

#include "manifest/spec.h"

enum scope { IN_TOP = 1, IN_PACK = 2, IN_DEFAULTS = 4, IN_ENTRY = 8, IN_STATE = 16 };

enum value_type {
    TYPE_NODE,      /* left to the caller */
    TYPE_TEXT,      /* texts[0] */
    TYPE_TEXTS,     /* one or a list, in texts */
    TYPE_NUMBER,    /* number */
    TYPE_SPEED,     /* number, or SPEED_AUTO */
    TYPE_CHOICE,    /* number is the index of the choice */
    TYPE_CHOICES,   /* number has a bit for each choice */
    TYPE_PAIR,      /* 4x3, in number and second */
    TYPE_ORDER,     /* one or a list, in numbers */
    TYPE_FPS,       /* numbers[0] is the delay in microseconds */
    TYPE_DELAYS,    /* one or a list, in numbers as microseconds */
    TYPE_CHARACTER, /* number */
};

struct key_rule {
    const char *name, *alias;
    enum value_type type;
    unsigned scopes;
    int least, most;            /* of a number, or of a list's length */
    const char *const *choices; /* ended by NULL */
    unsigned only_modes;        /* a bit for each mode that honours it; 0 for all */
};

extern const struct key_rule key_rules[ALL_KEYS];

/* Whether a typed word is `word`, in any letter case and with or without hyphens, underscores and spaces. */
bool key_spells(const char *typed, const char *word);

/* ALL_KEYS if none of the keys of these scopes is spelled so. */
enum key key_find(const char *typed, unsigned scopes);

/* The likeliest meaning of an unknown key, or NULL. */
const char *key_suggest(const char *typed, enum scope scope);

const char *mode_name(enum mode mode);
