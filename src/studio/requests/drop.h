/* A drop on its way into the project. src/project/intake/intake.h says what its files are; adding.c,
 * placing.c and dropped_project.c act on that. Text that these return is in the exchange's arena. */
#pragma once

#include "project/intake/intake.h"
#include "studio/requests/editor.h"

struct drop {
    struct exchange *exchange;
    struct arena *arena;
    struct host *store;
    const char *root; /* the folder on `store` that holds its files */
    const char *as;
    struct intake intake;
    struct editor editor;
    struct strmap
        folded; /* the paths of the project's new files, as a disk that knows no letter case has them */
    struct strmap updates; /* the project's files of which the drop has a newer version */
    struct buffer contents;
};

/* Whether the request's `as` is this word. */
bool drop_is_as(const struct drop *self, const char *word);

const char *drop_join(const struct drop *self, const char *folder, const char *path);

/* A path of the store's, from the drop's root. */
const char *drop_label(const struct drop *self, const char *path);

/* The host's path for one within the project. */
const char *drop_in_project(const struct drop *self, const char *label);

/* Reads a file of the store into `contents`. False after a refusal. */
bool drop_read(struct drop *self, const char *path);

void drop_leave_out(struct drop *self, const char *file, const char *reason);

/* Returns the new `Added`, for added_append to give it files, ids and notes. */
json_t *drop_tell_added(struct drop *self, const char *as, const char *other);
void added_append(json_t *added, const char *list, const char *text);

void drop_free(struct drop *self);

/* Puts the files of the intake's items into the editor's version, and sets the items' paths to those in the
 * project. Only what comes from a newer version of a zip or a video replaces a file. */
bool placing_apply(struct drop *self);

/* Whether the drop is a project's own files, or a CraftEngine setup. If so, it is opened, and `ok` is set. */
bool dropped_project_find(struct drop *self, bool *ok);

/* Opens the project in a zip or a folder of the drop. */
bool dropped_project_take(struct drop *self, const char *path);
