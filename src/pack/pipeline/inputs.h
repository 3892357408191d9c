/* The files that a build reads. */
#pragma once

#include "base/util/host.h"
#include "base/util/text.h"
#include "pack/manifest/manifest.h"

/* Adds the manifest, every source, .mcmeta and typeface, the icon, and the base pack or its files. Not the
 * lock file. */
void inputs_list(const struct manifest *manifest, struct strings *paths);

/* Adds bytes that change when the file is written or replaced. */
void inputs_describe(struct host *host, const char *path, struct buffer *out);

/* A number that changes when the manifest or any other input does, or when a pattern matches other files. */
uint64_t inputs_fingerprint(struct host *host, const char *manifest_path);
