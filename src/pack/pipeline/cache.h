/* Keeps finished sheets between builds, a file each. Nothing here can fail a build: a miss only costs time.
 */
#pragma once

#include "base/util/host.h"
#include "pack/manifest/spec.h"
#include "picture/sheet/sheet.h"

struct cache_key {
    char name[40]; /* of the entry's file */
};

struct cache_key cache_key_of(struct bytes description);

/* Covers the source's fingerprint, which it adds to, every key that shapes the sheet, and this build of
 * packgen. */
struct cache_key cache_key_for(const struct animation_spec *spec, struct buffer *fingerprint);

/* On a hit, also repeats the warnings that making the sheet gave. */
bool cache_load(struct host *host, const char *folder, const struct cache_key *key, struct sheet *sheet,
                struct diag *warnings);

void cache_store(struct host *host, const char *folder, const struct cache_key *key,
                 const struct sheet *sheet, const struct diag *warnings);

/* Records that a manifest uses these entries, in place of those that it used before. Several manifests may
 * share a cache. */
void cache_claim(struct host *host, const char *folder, const char *manifest_path,
                 const struct strings *keys);

/* Keeps the entries named in `keys` and those that an existing manifest has claimed. Of the others it keeps
 * only the newest few, so that undoing an edit is quick. */
void cache_prune(struct host *host, const char *folder, const struct strings *keys);
