/* A project's versions as files in a folder, so that the work and its undo outlast a run.
 *
 * The file `record` is a line of JSON, then the manifest's bytes, then the lock file's. It is replaced at
 * each change. Every other version that undo and redo can reach is a file in `steps`: a line of JSON, then
 * the manifest's bytes. Such a file is named after its contents and is written only once. */
#pragma once

#include "studio/session/project.h"

struct stored_step {
    struct version *version; /* the record is one of its users */
    uint64_t name;
    size_t size;
};

/* What a folder is known to hold. Starts zeroed. */
struct record {
    uint64_t hash; /* of the file `record`; 0 if unknown */
    struct stored_step *steps;
    size_t step_count;
};

bool record_exists(struct host *host, const char *folder);

/* Stores the project with its nearest 100 steps, or as many as fit in 8 MiB. False if the present version
 * could not be stored. */
bool record_write(struct record *record, struct host *host, const char *folder,
                  const struct project *project);

/* Fills in a project that has only its `path` and `placed`. False if there is no record that can be used. A
 * step that is damaged ends the history. */
bool record_read(struct record *record, struct host *host, const char *folder, struct project *project);

void record_free(struct record *record);
