/* The studio: one request function, which the HTTP server and WebAssembly both call. requests.md lists the
 * requests. It reaches files only through its host, and is not thread-safe. */
#pragma once

#include "base/util/diag.h"
#include "base/util/host.h"
#include "base/util/limits.h"

#define MOST_UPLOAD_BYTES (64 * MIB)

/* The strings are copied. */
struct studio_options {
    struct host *host;
    const char *project; /* a manifest, or a folder with or without one; NULL for an empty studio */
    const char
        *work_folder; /* keeps unsaved work and converted sheets between runs; made if need be. Or NULL */
    const char *suggested_folder; /* where an empty studio offers to save */
    const char *run;              /* letters and digits that differ at each start; the page sees them */
    bool one_project; /* a request that would leave the project is refused, for the caller to repeat elsewhere
                       */
    bool always_kept; /* the work folder is the project's home: nothing counts as unsaved, and no delivery
                         saves */

    /* Takes a folder as folder_lock does, or returns false at once if another process has it. May be NULL. */
    bool (*try_lock)(const char *folder, intptr_t *lock);

    /* Called during a long request, from any thread but never twice at once. May be NULL. */
    void (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
};

struct request {
    const char *method;
    const char *path; /* decoded, without the query */
    struct bytes body;
};

/* Starts zeroed. The caller frees `body`. */
struct reply {
    unsigned status; /* as in HTTP */
    const char *type;
    struct buffer body;
    bool lasting; /* this path always gives these bytes */
};

/* Takes up any unsaved work on the project. NULL if the manifest cannot be read; errors in it do not count.
 */
struct studio *studio_open(const struct studio_options *options, struct diag *diag);

/* Unsaved work is in the work folder when this returns. It survives running out of memory. */
void studio_answer(struct studio *studio, const struct request *request, struct reply *reply);

/* Makes the reply {"error": message, "code": "refused"}. */
void studio_refuse(struct reply *reply, unsigned status, const char *message);

enum unsaved_work { UNSAVED_NONE, UNSAVED_KEPT, UNSAVED_LOST };

/* Unsaved work stays in the work folder, if that can be written. `studio` may be NULL. */
enum unsaved_work studio_close(struct studio *studio);
