/* Reads a manifest into checked specs. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"
#include "base/util/host.h"
#include "pack/manifest/settings.h"

/* An entry whose pattern found a file before a narrower pattern took it. */
struct wider_pattern {
    int entry;                        /* from 1 */
    const struct settings *settings;  /* with all that it inherits */
    const struct wider_pattern *next; /* the one before that, or NULL */
};

/* An animation that an entry asks for, with or without faults. An editor shows both kinds. */
struct member {
    struct subject subject;    /* without the id, and without the file if none was found */
    int pattern_entry;         /* as in a spec */
    bool by_pattern;           /* its own entry's or state's pattern found its file */
    struct source_spec source; /* with no paths if none was found */
    enum mode mode;
    /* With all that they inherit: its own, those of its entry, which for a state differ, and those of the
     * entry whose pattern found its file, or NULL. */
    const struct settings *settings, *entry_settings, *pattern_settings;
    size_t animation;                  /* its number among the animations, from 1; 0 if it has a fault */
    const struct wider_pattern *wider; /* NULL if no narrower pattern took its file */
};

/* What a pattern in `gif` or `sheet` finds, whether or not its entry has faults. */
struct pattern_finds {
    int entry;                /* from 1 */
    enum key kind;            /* KEY_GIF or KEY_SHEET */
    bool finds_all;           /* it is pattern_of_all_pictures */
    const char *const *files; /* relative to the manifest */
    size_t count;
    const struct value *exclude; /* its own or an inherited one, or NULL */
};

struct manifest {
    struct host *host; /* that holds its files */
    const char *path, *folder;
    struct pack_spec pack;
    struct animation_spec *animations;
    size_t count;
    struct member *members;
    size_t member_count;
    struct pattern_finds *patterns;
    size_t pattern_count;
    const struct node *root; /* NULL if the text is not YAML */
    const struct node *list; /* the value of `animations`, or the root; NULL if there is none */
    struct settings pack_settings, defaults;
    struct arena arena;
};

/* False if there was an error. Even then the manifest holds the animations that were right, so that their
 * sources can be checked in the same run, and it must be freed. Having no animations is no error here. */
bool manifest_load(struct host *host, struct manifest *manifest, const char *path, struct diag *diag);

/* The same for a file's contents. `path` is for messages and relative paths. */
bool manifest_parse(struct host *host, struct manifest *manifest, const char *path, struct bytes contents,
                    struct diag *diag);

/* Reads the file's bytes within the limit. */
bool manifest_read_file(struct host *host, const char *path, struct buffer *contents, struct diag *diag);

/* A malloc'ed path to the manifest that is meant: the file itself, or a folder's manifest.yml. */
char *manifest_path_for(struct host *host, const char *typed);

void manifest_free(struct manifest *manifest);
