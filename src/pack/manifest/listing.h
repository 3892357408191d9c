/* Remembers what folders hold, so that many patterns cost no more than the files that they find. */
#pragma once

#include "base/util/arena.h"
#include "base/util/host.h"
#include "base/util/strmap.h"

#define MOST_LISTED_FILES 1000000

struct listed {
    const char *path;   /* relative to the root, unless the folder was absolute */
    const char *folded; /* its name, by pattern_fold */
};

/* A folder, or what may be one, whose files are missing from a listing. */
struct unlisted {
    const char *path, *why;
};

struct listing {
    struct listed *items; /* files and folders, each folder's in natural order */
    size_t count;
    struct unlisted *unlisted;
    size_t unlisted_count;
    struct tail *tails; /* an index, made once it has been searched often */
    size_t tail_count, searches;
};

/* Starts zeroed but for the first two fields. */
struct listings {
    struct host *host;
    const char *root;
    struct strmap known; /* to an index of `all` */
    struct listing **all;
    size_t count, files;   /* nothing more is listed once `files` passes MOST_LISTED_FILES */
    struct strmap outputs; /* what builds wrote in the folders of deep listings, as the host opens it */
    struct arena arena;
};

/* A deep listing takes in the folders below, except hidden ones and links. */
struct listing *listing_of(struct listings *listings, const char *folder, bool deep);

/* Calls `visit` for every item whose name the folded part of a pattern can match, and perhaps for others, or
 * twice. */
void listing_search(struct listing *listing, const char *part,
                    void (*visit)(void *context, const struct listed *item), void *context);

/* Call it on entering a folder with these names in it. It adds the files and folders that builds wrote there
 * to `outputs`. */
void listing_note_outputs(struct listings *listings, const char *full_folder, const struct strings *names);

/* Why a name in a folder leads to no file, for the error of file_status. The arena owns it. */
const char *listing_problem(struct listings *listings, const char *full_path, int error);

/* What systems leave among pictures, and the .mcmeta files that go with sheets. */
bool listing_is_litter(const char *name);

void listings_free(struct listings *listings);
