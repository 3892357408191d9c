/* Finds the files that a manifest names. Paths go in as typed and come out relative to its folder. */
#pragma once

#include "base/util/diag.h"
#include "pack/manifest/listing.h"
#include "pack/manifest/pattern.h"

enum locate_what {
    LOCATE_FILE,    /* exactly one file */
    LOCATE_PACK,    /* one file or folder */
    LOCATE_MATCHES, /* a file, or a pattern */
    LOCATE_STILLS,  /* a file, a pattern, or a folder of images */
};

/* Starts zeroed but for the listings' host and root. */
struct locator {
    struct listings listings;
    struct strmap told; /* the paths that have had a warning */
};

struct locate_request {
    const char *typed;
    enum locate_what what;
    const struct exclusions *exclusions; /* NULL for none; a file that is named outright is never left out */
    const struct place *place;
    bool was_pattern; /* set by the call */
};

/* Adds what it finds in natural order. `**` passes over what builds wrote. Accents may be spelled either way.
 * Warns of what a pattern cannot read. False after an error, such as that nothing matches; it is not an error
 * if all is excluded. */
bool locate(struct locator *locator, struct locate_request *request, struct strings *found,
            struct diag *diag);

/* As exclusions_add. But the path of an existing file leaves out that file alone, and no other whose name
 * differs by capitals or fits its signs. */
bool locate_exclude(struct locator *locator, struct exclusions *exclusions, const char *typed);

void locator_free(struct locator *locator);
