/* An animation's source, of any kind, from its files to a reader. */
#pragma once

#include "base/util/host.h"
#include "picture/clip/cutter.h"

#include <xxhash.h>

struct source {
    struct host *host;
    const struct source_spec *spec;
    bool ordered;               /* as cutter_open takes it; the caller may set it */
    struct buffer file, mcmeta; /* empty for `frames`, which reads as it goes; a text's is its typeface */
    struct cutter_input sheet;
    bool hashed;
    XXH128_hash_t hash;
    uint64_t
        picture; /* set with `hash`, from the pictures' bytes alone. Lock files depend on it not changing */
};

/* Reads the bytes. Free the source whatever the result. */
bool source_load(struct host *host, struct source *source, const struct source_spec *spec, struct diag *diag);

/* Moves a loaded source on to another spec, if that has the same files. False if not, or if it is zeroed. */
bool source_reuse(struct source *source, const struct source_spec *spec);

/* Changes whenever the files do. Worked out once, while `hashed` stays set. */
XXH128_hash_t source_hash(struct source *source);

/* The source must outlive the reader. NULL after an error. */
struct reader *source_open(struct source *source, struct diag *diag);

/* Leaves it zeroed. */
void source_free(struct source *source);
