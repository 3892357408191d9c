/* Entries on their way to becoming specs, and the rule by which one overrides a file of a pattern. */
#pragma once

#include "pack/manifest/manifest.h"

/* What a source key leads to. */
struct files {
    const char **labels; /* relative to the manifest */
    const char **paths;  /* as the host opens them */
    size_t count;
    bool by_pattern, ok;
};

/* One item of the list of animations, or one state of it. */
struct entry {
    struct settings own;      /* as typed here */
    struct settings settings; /* with all that it inherits */
    struct place place;       /* its subject has the entry's number, and a state's name */
    bool faulty;              /* already reported, so only its files are checked */
    struct files *files;      /* NULL until they are looked for */
    struct entry *pattern;    /* the entry whose pattern also finds its file */
    struct entry **overrides; /* for each of `files`, the entry that takes its place; NULL if none does */
    const struct wider_pattern *wider; /* those that a narrower pattern took its files from */
    const struct entry *owner;         /* of a state */
    bool done;
};

/* Whether the entry would give the pattern's file the name that the pattern gives it. */
bool overrides_same_name(const struct entry *entry, const struct entry *pattern, const char *file);

/* The pattern's settings as another entry sees them: farther than its own, and nearer than `defaults`. */
struct settings overrides_handed_down(const struct entry *pattern, struct arena *arena);

/* Finds the entries that list a file which a pattern also finds, under the same name, and the narrower
 * patterns of narrowing.h. Each takes that file's place, and inherits the pattern's keys. */
void overrides_link(struct entry **entries, size_t count, struct arena *arena);
