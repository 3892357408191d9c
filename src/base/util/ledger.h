/* The record of what packgen wrote in an output folder, so that it never deletes or loses anyone else's file.
 * One line a file: a hash of its contents, a space, and its path. */
#pragma once

#include "base/util/host.h"
#include "base/util/strmap.h"

/* The hidden folder of an output folder, which holds its ledgers and its cache. */
#define LEDGER_FOLDER ".packgen"

/* Where a build, a deploy or a save first copies a file that is not its own and that it must replace. */
#define RESCUE_FOLDER LEDGER_FOLDER "/replaced"

/* malloc'ed: the path of such a copy, from the folder that is being written. Equal copies share one. */
char *ledger_rescue_path(const char *path, struct bytes contents);

/* Starts zeroed. A path may be there with several contents, as it is while a build replaces it. */
struct ledger {
    struct buffer text;
    struct strmap lines;
    struct strings paths;
    struct strmap listed; /* the same paths */
};

/* Adds the lines of a ledger file, less any that are damaged or point outside the folder. */
void ledger_parse(struct ledger *ledger, struct bytes text);

/* malloc'ed: where a folder keeps the ledger of this name. Each pack has its own. */
char *ledger_path(const char *folder, const char *name);

/* Adds the lines of the file at `path`, if it can be read. */
void ledger_read(struct host *host, struct ledger *ledger, const char *path);

/* Adds the lines of each of a folder's ledgers but those whose paths are in `except`, which may be NULL. */
void ledger_read_all(struct host *host, struct ledger *ledger, const char *folder,
                     const struct strmap *except);

/* For a walk through folders that must pass over packgen's own outputs. Call it on entering each folder: it
 * adds path_join(folder, path) for every file that packgen wrote there or below. */
void ledger_note_outputs(struct host *host, const char *folder, struct strmap *outputs);

void ledger_add(struct ledger *ledger, const char *path, struct bytes contents);

bool ledger_has(const struct ledger *ledger, const char *path, struct bytes contents);

void ledger_free(struct ledger *ledger);
