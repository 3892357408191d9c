/* Brings packgen's files in a folder up to date, among other people's. Everything is first written aside and
 * then renamed into place, so a failure or a kill leaves each earlier file whole. Files that have not changed
 * are not touched. A file that packgen did not write is never removed, and is copied before it is replaced.
 */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"
#include "base/util/host.h"

struct folder_update {
    struct host *host;
    const char *folder;
    const char *ledger_name;        /* of the record that says what the last such update wrote */
    struct strings earlier_ledgers; /* the names that it had before; all their files go */
    const struct fileset *files;    /* by path in the folder */
    const struct strings *inputs;   /* what the files were made from, which none may replace */
    const void *served;       /* the data of the file that players download, which must survive a power cut */
    const struct file *first; /* NULL, or a file anywhere to write before any of the others is in place */
    int lasting_depth;        /* folders down to this depth stay, even when they are left empty */
    bool is_live; /* a server reads it, so an edited file that is no longer made is worth a warning */
    bool dry_run; /* only the results and the warnings */

    size_t written, removed; /* results */
};

/* Waits for any other packgen that is writing to the folder. */
bool folder_update(struct folder_update *update, struct diag *diag);
