/* Puts an intake into a manifest's document, so that each picture is one emoji with a name of its own.
 *
 * A picture that a pattern already takes rightly gets no entry. Any other gets one at the end of the list,
 * and goes under the `exclude` of each pattern that finds it, as does all that the intake left out. */
#pragma once

#include "base/yaml/document.h"
#include "project/intake/intake.h"

struct addition_request {
    struct host *host;
    const char *manifest_path;
    struct document *document; /* from edit_open; the caller writes it afterwards */
    const struct field *keys;  /* a map of more keys for each new entry, or NULL */
    const char *name;          /* in place of the implied one, for an intake of one item; or NULL */
    bool rereads;              /* an entry that reads an item's files in another way makes room for it */
    bool takes_base;           /* the caller makes a resource pack the `base` */
    bool exact;                /* adds a duplicate as it is, for the manifest's checks to refuse */
};

enum added_how {
    ADDED_NOT,        /* a pack or a project */
    ADDED_BEFORE,     /* an entry lists it already */
    ADDED_BY_PATTERN, /* a pattern takes it */
    ADDED_AS_ENTRY,
};

/* What became of an item. */
struct added {
    enum added_how how;
    int entry;        /* that makes its emoji, from 1; 0 for ADDED_NOT */
    const char *file; /* its first, relative to the manifest */
    const char *name; /* of the emoji */
    bool renamed;     /* the implied name was taken */
};

/* Returns one for each item, in the intake's arena, or NULL after an error. Faults that the manifest has
 * already are not errors here. */
struct added *addition_apply(const struct addition_request *request, struct intake *intake,
                             struct diag *diag);
