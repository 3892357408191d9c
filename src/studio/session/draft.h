/* Where one project's unsaved work is kept: a folder within the work folder, which one studio uses at a time.
 * It holds a record of the project with its undo, the contents of new files, and uploads. */
#pragma once

#include "base/util/diag.h"
#include "studio/session/record.h"

/* As in the studio's options. */
struct draft_options {
    struct host *host;
    const char *work_folder;
    bool (*try_lock)(const char *folder, intptr_t *lock);
};

struct draft {
    struct host *store; /* the studio's host, or one in memory if the work folder cannot be written */
    struct host *host;
    char *folder;
    intptr_t lock;
    bool is_locked, has_record;
    struct record record;
};

/* `path` is the manifest's, or NULL for a project with no place. With `resume`, it prefers a folder that
 * holds earlier work; without, it takes one that holds none. */
struct draft *draft_open(const struct draft_options *options, const char *path, bool resume);

/* The malloc'ed path of the folder that a project's first, second or later studio uses. */
char *draft_folder_for(const char *work_folder, const char *path, int number);

/* Fills in a project that has only its `path` and `placed`. False if there is no record that can be used. */
bool draft_load(struct draft *draft, struct project *project);

/* Returns whether the project's unsaved work, if any, would survive a crash. */
bool draft_keep(struct draft *draft, const struct project *project);

/* Stores the contents for a path of the project. A new reference to their name, or NULL after an error. */
json_t *draft_add_file(struct draft *draft, const char *path, struct bytes contents, struct diag *diag);

/* Whether the name is one for these contents. */
bool draft_names(const char *name, struct bytes contents);

/* Reads what draft_add_file stored, and checks it. Returns 0 or an errno value. */
int draft_read_file(const struct draft *draft, const char *name, struct buffer *contents);

/* A memory host that shows the project's folder as saving this version would leave it, with `lock` as the
 * lock file. New files stay in the draft, which must outlive the host. */
struct host *draft_host_for(const struct draft *draft, const struct project *project,
                            const struct version *version, struct bytes lock);

/* The malloc'ed path on `store` of the folder for uploads. */
char *draft_uploads(const struct draft *draft);

/* Hands every stored file over to another draft. */
void draft_move_files(struct draft *from, struct draft *to);

/* Removes the folder, unless it is to be kept. Accepts NULL. */
void draft_close(struct draft *draft, bool keep);
