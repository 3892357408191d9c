/* The first half of an intake: finds the pictures among the paths, and leaves out the rest. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/ledger.h"
#include "base/util/strmap.h"
#include "project/intake/intake.h"
#include "project/intake/probe.h"

#define MOST_COLLECTED_FILES 200000

struct collected {
    const char *path, *folder;
    const char *name, *category; /* that a list gives it, or NULL */
    bool is_named;               /* it is one of the request's paths */
    bool is_probed;
    struct probe probe;
};

/* Starts zeroed but for the first two fields. What it points to is in the intake's arena. */
struct collection {
    const struct intake_request *request;
    struct intake *intake;   /* takes packs, projects, what is left out and what is written */
    struct collected *files; /* in the end only pictures; the caller frees the list */
    size_t count;
    struct strmap seen; /* each real path to its index in `files` */
};

/* False if a path does not exist or there are too many files. */
bool collection_gather(struct collection *self, struct diag *diag);

/* The rest is shared by the collection's own files. */

/* Returns the file, which is valid until the next call. One that is there already is not added twice. */
struct collected *collection_add(struct collection *self, const char *path);
void collection_leave_out(struct collection *self, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* INTAKE_PROJECT or INTAKE_BASE if a file of this name makes its folder one, else INTAKE_NONE. */
enum intake_kind collection_marked_by(const struct collection *self, const char *name);
void collection_add_whole(struct collection *self, const char *path, enum intake_kind kind);

/* Adds the pictures and videos of a zip, once it has written them to a folder. */
void collection_add_zip(struct collection *self, const char *zip);

/* Adds a video's APNG, which it makes if there is none or the video has changed. */
void collection_add_video(struct collection *self, const char *video, const char *apng);

/* Writes a zip's files to a folder, all or none, and adds them. Returns the folder, or NULL for none. */
const char *collection_place_zip(struct collection *self, const char *zip, struct bytes contents,
                                 const struct fileset *files);

/* Call it before writing a file, so that intake_undo can take that back. With `keeps_copy`, any file that is
 * there is first copied to the hidden folder of `holder`. Returns an errno value. */
int collection_prepare_write(struct collection *self, const char *path, const char *holder, bool keeps_copy);

/* Writes the record of a folder, from `fresh` and the rest of `old`. */
void collection_write_record(struct collection *self, const char *folder, struct ledger *fresh,
                             const struct ledger *old);

/* Call it once there are only pictures. */
void collection_drop_thumbnails(struct collection *self);
