/* A drop on its way into the project. src/project/intake/intake.h says what its files are; adding.c,
 * sifting.c, placing.c, replacing.c and dropped_project.c act on that. Text that these return is in the
 * exchange's arena. */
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
    struct strmap
        holders; /* each of the project's files that an emoji is made from, to one of `holder_names` */
    struct strings holder_names;
    const char *real_folder; /* of the project */
    struct buffer contents;
};

/* Whether the request's `as` is this word. */
bool drop_is_as(const struct drop *self, const char *word);

/* Whether that field of the request is true. */
bool drop_says(const struct drop *self, const char *flag);

const char *drop_join(const struct drop *self, const char *folder, const char *path);

/* A path of the store's, from the drop's root. */
const char *drop_label(const struct drop *self, const char *path);

/* The host's path for one within the project. */
const char *drop_in_project(const struct drop *self, const char *label);

/* Moves a file to another path within the drop, which is where it then goes in the project. False if another
 * file is there. */
bool drop_move(struct drop *self, const char **path, const char *label);

/* Reads a file of the store into `contents`. False after a refusal. */
bool drop_read(struct drop *self, const char *path);

/* Whether the project's `target` has the contents of the store's `path`. */
bool drop_is_same(struct drop *self, const char *path, const char *target);

/* A new memory host that shows the project with the files that the editor's version has so far. */
struct host *drop_host(const struct drop *self);

/* Keeps the patterns from making new emoji of an item that has been placed. */
void drop_exclude_files(struct drop *self, const struct intake_item *item);

void drop_leave_out(struct drop *self, const char *file, const char *reason);

/* Returns the new `Added`, for added_append to give it files, ids and notes. */
json_t *drop_tell_added(struct drop *self, const char *as, const char *other);
void added_append(json_t *added, const char *list, const char *text);

void drop_free(struct drop *self);

/* Tells what is left out, and leaves in the intake only what can be added. False if there is nothing to add,
 * or the browser must first decode some videos. */
bool sifting_apply(struct drop *self);

/* Puts the files of the intake's items into the editor's version, and sets the items' paths to those in the
 * project. Only `updates` are replaced. */
bool placing_apply(struct drop *self);

/* Fills in `holders`. With `by_name`, it also fills in `updates`, and moves a loose file within the drop to
 * where the project has its namesake. */
void replacing_find_updates(struct drop *self, bool by_name);

/* After placing: tells of the items that are emoji already, and takes them out of the intake. Returns whether
 * any others are left. */
bool replacing_settle_known(struct drop *self);

/* Places the intake's first item, and makes it the picture of the request's `id`. */
bool replacing_apply(struct drop *self);

/* Whether the drop is a project's own files, or a CraftEngine setup. If so, it is opened, and `ok` is set. */
bool dropped_project_find(struct drop *self, bool *ok);

/* Opens the project in a zip or a folder of the drop. */
bool dropped_project_take(struct drop *self, const char *path);
