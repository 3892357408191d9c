/* The pipeline: a manifest to every output, in memory. publish.h puts them on disk. */
#pragma once

#include "base/util/host.h"
#include "pack/manifest/manifest.h"
#include "pack/output/pack.h"
#include "pack/pipeline/history.h"

struct build_options {
    const char *manifest_path;
    const char *cache_folder; /* NULL for no cache; made when first needed */
    /* Where the outputs will go, or NULL. The reports in it tell what has changed, what old text holds and
     * which characters other packs have. */
    const char *output_folder;
    int threads;                 /* 0 for one a processor */
    bool locked;                 /* fail where the lock file would change */
    bool strict;                 /* fail on any warning */
    const bool *plugins;         /* one for each `enum plugin`, in place of the manifest's; or NULL */
    struct sheet_memory *memory; /* sheets kept from earlier builds, or NULL */

    /* Called after each animation, from any thread but never twice at once. May be NULL. */
    void (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
};

struct build {
    int threads; /* as in its options */
    struct manifest manifest;
    struct sheet *sheets; /* one for each of the manifest's animations */
    struct conversion *conversion;
    struct lock lock;
    struct history history;
    struct pack pack;
    struct strings changes; /* since the last build, as lines for the user */
    size_t cached;          /* sheets that came from the cache */

    struct fileset outputs; /* by path in the output folder, with the zip, its SHA-1 and the report last */
    struct bytes zip;
    json_t *report;
    struct bytes lock_text; /* what the lock file should hold */
};

/* Writes nothing but cache entries. Reports every faulty entry. Free the build whatever the result. */
bool build_make(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag);

/* Its stages, in order, with convert_all after the second. Each of the last two needs those before it to have
 * found no error in what the build still holds. */

/* Starts the build with its manifest and lock file. False if the manifest is no YAML, so nothing can follow.
 */
bool build_read(struct host *host, struct build *build, const struct build_options *options,
                struct diag *diag);

/* Sets `pack.icon` and `pack.base`. */
void build_load_base(struct build *build, struct diag *diag);

/* Gives out characters: sets `pack.emoji`, `lock_text` and `changes`, and warns of what single emoji lose. */
bool build_assign(struct build *build, const struct build_options *options, struct diag *diag);

/* Sets `outputs`, `zip` and `report`. */
bool build_outputs(struct build *build, struct diag *diag);

void build_free(struct build *build);
