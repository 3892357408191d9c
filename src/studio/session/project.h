/* A project as the studio holds it: each version that undo can reach, and what the disk is known to have.
 *
 * A request works on a copy, which takes the project's place only if all goes well. Copies share their JSON
 * values, so a value is never changed once it is in a project: a changed copy replaces it.
 *
 * A version is an object of:
 *   text     the manifest's bytes
 *   entries  an id for each item of the list of animations
 *   aliases  the id of a part, by the id that its place would give it, where the two differ
 *   files    by path in the project: the name of its contents in the draft, or null for a file that goes
 *   aside    by part and mode: the keys that were put aside on leaving that mode
 *   blame    the part and key at which each error is shown; see problems.h
 *   patterns the ids of entries whose pattern is being typed, and which stay patterns meanwhile
 *   lineage  which of `locks` it uses
 *   origin   the lineage that began when this project took another's place; else "0"
 *   step     what made it, as a `Step` of requests.md */
#pragma once

#include "base/util/host.h"
#include "base/util/json.h"

/* What the disk had when the project was last read or saved. Each hash is from project_hash. */
struct baseline {
    json_t *version;       /* without its text */
    uint64_t text;         /* of that version, which for a project with no manifest yet is on no disk */
    uint64_t file, lock;   /* of the manifest and the lock file */
    json_t *parts;         /* by id: a hash of the part's own keys. NULL until they have been looked at */
    json_t *animation_ids; /* by part */
};

struct project {
    char *path;  /* of the manifest, absolute. With no place, it is in an empty folder of the draft */
    bool placed; /* it has a folder of the user's */
    json_t *versions;
    size_t at;
    struct baseline saved;
    /* By lineage: {text, ids}. The text is the lock file as last saved or downloaded, or null. `ids` gives,
     * by part, the id under which that holds its characters; a part with another id has been renamed since.
     */
    json_t *locks;
    json_t *written; /* by path: [before, now], what the disk had at first and what a save has put there */
    bool renamed;    /* the lock file has yet to learn of a rename */
    bool conflict, recovered;
};

/* 0 for no file, which `data` shows by being NULL. */
uint64_t project_hash(struct bytes contents);

/* Bytes of any kind as a JSON value that cannot be printed, and back. No file is null. */
json_t *json_of_bytes(struct bytes bytes);
struct bytes bytes_of_json(const json_t *value);

/* The first version of a lineage. Entries that `earlier`, which may be NULL, has too keep their ids. */
json_t *version_new(struct bytes text, const json_t *earlier);

/* A copy whose members may be changed, one level deep. */
json_t *version_copy(const json_t *version);

struct bytes version_text(const json_t *version);

const json_t *project_version(const struct project *project);

/* Takes over a version as the next step, which ends redo. */
void project_push(struct project *project, json_t *version, const char *action);

/* The present version's {text, ids}. */
const json_t *project_lock(const struct project *project);

/* Takes over `ids`. */
void project_set_lock(struct project *project, const json_t *version, struct bytes text, json_t *ids);

/* Gives a version a lineage of its own, with this lock file. */
void project_start_lineage(struct project *project, json_t *version, struct bytes lock);

/* A new reference to what a save must do to the disk for a version, in the form of its `files`. */
json_t *project_pending_files(const struct project *project, const json_t *version);

/* Whether the manifest or the pictures differ from the baseline. */
bool project_is_edited(const struct project *project);

/* The same, or the lock file does. */
bool project_is_unsaved(const struct project *project);

/* Makes the present version the baseline. `file` is the hash of the manifest on disk. */
void project_mark_saved(struct project *project, uint64_t file);

struct project project_copy(const struct project *project);
void project_free(struct project *project);
