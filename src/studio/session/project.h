/* A project as the studio holds it: each version that undo can reach, and what the disk is known to have.
 *
 * A request works on a copy, which takes the project's place only if all goes well. Copies share their
 * versions and JSON values, so none is changed once it is in a project: a changed copy replaces it. */
#pragma once

#include "base/util/host.h"
#include "base/util/json.h"

/* The request that made a version. */
struct step {
    const char *action;   /* a constant; NULL for a project's first version */
    json_t *keys, *ids;   /* lists of the keys that it set and the parts that it was for; NULL for none */
    const char *mode_was; /* for an edit, the mode that all those parts had; else NULL */
    uint64_t run;         /* a hash of the name of the run of typing that made it; else 0 */
};

/* The project at one point of its history. Each JSON value but `entries` is an object, used as a map. */
struct version {
    struct bytes text; /* of the manifest */
    json_t *entries;   /* a list with an id for each item of `animations` */
    json_t *aliases;   /* the id of a part, by the id that its place would give it, where the two differ */
    json_t *files;     /* by path in the project: the name of its contents in the draft, or null if it goes */
    json_t *aside;     /* by part: values that were put aside, such as on leaving a mode */
    json_t *blame;     /* the part and key at which each error is shown; see problems.h */
    json_t *patterns; /* the ids of entries whose pattern is being typed, and which stay patterns meanwhile */
    size_t lock;      /* which of the project's `locks` it uses */
    struct step step;
    size_t users;
};

/* A lock file as it was last read, saved or downloaded. Undo does not take characters back, so the versions
 * of one project share one. A discard brings another, and so does a project that follows one with no place.
 */
struct project_lock {
    struct bytes text; /* `data` is NULL for no file */
    json_t *ids; /* by part, the id under which the file has its characters. Another id now means a rename */
};

/* What the disk had when the project was last read or saved. Each hash is from project_hash. */
struct baseline {
    struct version *version;
    uint64_t text;         /* of that version, which for a project with no manifest yet is on no disk */
    uint64_t file, lock;   /* of the manifest and the lock file */
    json_t *parts;         /* by id: a hash of the part's own keys. NULL until they have been looked at */
    json_t *animation_ids; /* by part */
};

struct project {
    char *path;       /* of the manifest, absolute. With no place, it is in an empty folder of the draft */
    bool placed;      /* it has a folder of the user's */
    bool always_kept; /* as in the studio's options */
    struct version **versions;
    size_t count, at;
    struct baseline saved;
    struct project_lock *locks;
    size_t lock_count;
    json_t *written; /* by path: [before, now], what the disk had at first and what a save has put there */
    json_t *replaceable; /* by path: the hash of a file on disk that a new picture is meant to replace */
    bool renamed;        /* the lock file has yet to learn of a rename */
    bool conflict, recovered;
};

/* 0 for no file, which `data` shows by being NULL. */
uint64_t project_hash(struct bytes contents);

/* A version with no files of its own. Entries that `earlier`, which may be NULL, has too keep their ids. */
struct version *version_new(struct bytes text, const struct version *earlier);

/* A copy that has this text and no step. Its maps may be changed, but not the values in them. */
struct version *version_copy(const struct version *version, struct bytes text);

/* Frees the version if nothing else uses it. Accepts NULL. */
void version_release(struct version *version);

/* The same step, with references of its own to the lists. */
struct step step_share(const struct step *step);

const struct version *project_version(const struct project *project);

/* Takes over a version as the next step, which ends redo. */
void project_push(struct project *project, struct version *version, const char *action);

/* Takes over a version in place of the present one. */
void project_replace(struct project *project, struct version *version);

/* Removes a version from the history. The caller sees to `at`. */
void project_remove(struct project *project, size_t index);

/* That of the present version. */
const struct project_lock *project_lock(const struct project *project);

/* Sets one of `locks`, or with the index `lock_count` adds one. `ids` may be NULL for none. Returns the
 * index. */
size_t project_set_lock(struct project *project, size_t index, struct bytes text, json_t *ids);

/* A new reference to what a save must do to the disk for a version, in the form of its `files`. */
json_t *project_pending_files(const struct project *project, const struct version *version);

/* Whether the manifest or the pictures differ from the baseline. */
bool project_is_edited(const struct project *project);

/* The same, or the lock file does. */
bool project_is_unsaved(const struct project *project);

/* Whether nothing has been done in it and it has no files, so that filling it loses nothing. */
bool project_is_blank(const struct project *project);

/* Makes the present version the baseline. `file` is the hash of the manifest on disk. */
void project_mark_saved(struct project *project, uint64_t file);

struct project project_copy(const struct project *project);
void project_free(struct project *project);
