/* The pipeline: a manifest to every output, in memory. publish.h puts them on disk. */
#pragma once

#include "base/util/host.h"
#include "pack/manifest/manifest.h"
#include "pack/output/pack.h"
#include "pack/pipeline/history.h"

struct server;

struct build_options {
    const char *manifest_path;
    const char *cache_folder; /* NULL for no cache; made when first needed */
    struct host *cache_host;  /* that holds the cache folder */
    /* Where the outputs will go, or NULL. The reports in it tell what has changed, what old text holds and
     * which characters other packs have. */
    const char *output_folder;
    int threads;                 /* 0 for one a processor */
    bool locked;                 /* fail where the lock file would change */
    bool keep_going;             /* after an error, still make the emoji that have none */
    bool strict;                 /* fail on any warning */
    const bool *plugins;         /* one for each `enum plugin`, in place of the manifest's; or NULL */
    struct sheet_memory *memory; /* sheets kept from earlier builds, or NULL */
    struct server *server;       /* that the pack is deployed to, whose characters then count; or NULL */

    /* Called after each animation, from any thread but never twice at once. May be NULL. */
    void (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
};

struct build {
    int threads; /* as in its options */
    struct manifest manifest;
    struct sheet *sheets; /* one for each of the manifest's animations; empty where it could not be made */
    bool *left_out; /* for each of them, whether to make no emoji of it; an editor sets these after build_read
                     */
    uint64_t *pictures; /* for each of them, a hash of its files */
    struct conversion *conversion;
    struct lock lock;
    bool has_lock;    /* the lock file was read without error, or there is none yet */
    bool is_assigned; /* the lock has given the emoji their characters, perhaps with errors */
    struct history history;
    struct pack pack;
    struct emoji *emoji;    /* the pack's, while they are being made */
    struct strings changes; /* since the last build, as lines for the user */
    size_t cached;          /* sheets that came from the cache */

    struct fileset outputs; /* by path in the output folder, with the zip, its SHA-1 and the report last */
    struct bytes zip;
    json_t *report;
    struct bytes lock_text; /* what the lock file should hold */
};

/* Writes nothing but cache entries. `diag` starts empty, and gets the errors of every faulty entry. Free the
 * build whatever the result. */
bool build_make(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag);

/* Its first three stages, in order, for an editor that needs the emoji and no files. */

/* Starts the build with its manifest and lock file. False if the manifest is not YAML, so nothing can follow.
 */
bool build_read(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag);

/* Sets `pack.icon` and `pack.base`. */
void build_load_base(struct build *build, struct diag *diag);

/* Makes the sheets and gives out characters: sets `sheets`, `pack.emoji`, `lock_text` and `changes`. False if
 * it stopped before that, as it does for any error in `diag` unless the options say to keep going. */
bool build_emoji(struct build *build, const struct build_options *options, struct diag *diag);

void build_free(struct build *build);
