/* Gets a sheet for each of several animations: from memory, from the cache, or by making it. They are made in
 * parallel, largest first. */
#pragma once

#include "pack/pipeline/build.h"
#include "pack/pipeline/sheet_memory.h"

/* Starts zeroed but for `spec`. */
struct job {
    /* The animation, or a copy with other settings for its sheet. NULL to pass it over. */
    const struct animation_spec *spec;
    struct made_sheet made; /* the caller frees it */
    bool cached;            /* it was not made anew */
    bool done;              /* it has a result that only its own files and keys decide */
    struct cache_key memory_key;
};

/* Takes a job for each of the manifest's animations. `bytes` is the size of the pack's sheets so far, and the
 * result has the new ones added. Once that passes MAX_PACK_BYTES, further jobs are left undone. */
size_t jobs_run(struct job *jobs, const struct manifest *manifest, const struct build_options *options,
                size_t bytes);
