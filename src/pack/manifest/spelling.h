/* Finds a path that is spelled otherwise on disk than it was typed. Paths are relative to the listings' root,
 * and each result is malloc'ed. */
#pragma once

#include "pack/manifest/listing.h"

enum file_kind spelling_kind(const struct listings *listings, const char *path);

/* The tidy path with its accents as they are on disk, or as typed if it is not there. */
char *spelling_on_disk(const struct listings *listings, const char *typed);

/* An existing path that is spelled nearly so, part by part, or NULL. */
char *spelling_near(const struct listings *listings, const char *path);
