/* Entries on their way to becoming specs, and the rule by which one overrides a file of a pattern. */
#pragma once

#include "pack/manifest/settings.h"

/* What a source key leads to. */
struct files {
    const char **labels; /* relative to the manifest */
    const char **paths;  /* as the host opens them */
    size_t count;
    bool by_pattern, ok;
};

/* One item of the list of animations, or one state of it. */
struct entry {
    struct settings own;       /* as typed here */
    struct settings settings;  /* with all that it inherits */
    struct place place;        /* its subject has the entry's number, and a state's name */
    bool faulty;               /* already reported, so only its files are checked */
    const struct files *files; /* NULL until they are looked for */
    struct entry *pattern;     /* the entry whose pattern also finds its file */
    struct entry **overrides;  /* for each of `files`, the entry that takes its place; NULL if none does */
    bool done;
};

/* Finds the entries that list a file which a pattern also finds, under the same name. Each takes that file's
 * place, and inherits the pattern's keys. */
void overrides_link(struct entry **entries, size_t count, struct arena *arena);
