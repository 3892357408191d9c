/* The first half of an intake: finds the pictures among the paths, and leaves out the rest. */
#pragma once

#include "base/util/strmap.h"
#include "project/intake/intake.h"
#include "project/intake/probe.h"

#define MOST_COLLECTED_FILES 200000

struct collected {
    const char *path, *folder;
    const char *origin; /* the zip or video that it came from, or NULL */
    bool is_named;      /* it is one of the request's paths */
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

/* The rest is for collection_zip.c. */
void collection_add(struct collection *self, const char *path, const char *origin, bool is_named);
void collection_leave_out(struct collection *self, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* INTAKE_PROJECT or INTAKE_BASE if a file of this name makes its folder one, else INTAKE_NONE. */
enum intake_kind collection_marked_by(const struct collection *self, const char *name);
void collection_add_whole(struct collection *self, const char *path, enum intake_kind kind);

/* Adds the pictures and videos of a zip, once it has written them to a folder. */
void collection_add_zip(struct collection *self, const char *zip);
