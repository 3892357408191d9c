/* Decides what files, folders, zips and videos are taken for. `init`, `add` and the studio all ask here, and
 * then put the result into a manifest with addition.h. Every path is as the host opens it. */
#pragma once

#include "base/util/arena.h"
#include "base/util/host.h"
#include "pack/manifest/spec.h"
#include "picture/clip/aseprite.h"

enum intake_kind {
    INTAKE_NONE,
    INTAKE_GIF,     /* one picture, animated or not */
    INTAKE_SHEET,   /* one picture to cut into frames */
    INTAKE_FRAMES,  /* stills that make one animation */
    INTAKE_BASE,    /* a resource pack: a folder or a zip, which is not unpacked */
    INTAKE_PROJECT, /* the same with a manifest.yml */
};

struct intake_request {
    struct host *host;
    const char *const *paths; /* files, folders of any depth, and zips */
    size_t path_count;
    const char
        *project; /* the manifest's folder. A zip from elsewhere is unpacked here, else beside itself */
    enum intake_kind as; /* GIF, SHEET or FRAMES to read every picture so; NONE to go by what it seems */
    bool only_pictures;  /* takes the pictures of packs and projects too */
    bool joins_stills;   /* takes them as frames whatever their names, if there is nothing but stills */
};

struct intake_item {
    enum intake_kind kind;
    enum intake_kind other; /* the other likely reading, or NONE */
    const char **files;     /* one, or frames in natural order; a caller that moves them may change these */
    size_t file_count;
    const char *folder;                /* of frames that are all the pictures in it; else NULL */
    const char *mcmeta;                /* the .mcmeta or .json that goes with a sheet, or NULL */
    const char *name;                  /* the one that its files imply or a list gives; it may be taken */
    const char *category;              /* that a list gives, or NULL */
    const struct aseprite_tag *states; /* of a sheet */
    size_t state_count;
    const char *same_as; /* an earlier item's file that has the same bytes, or NULL */
    int background;      /* as background_advise gives it */
    bool is_listed;      /* a list gives its name */
    bool is_animated;
    bool is_guess;    /* its looks or its files' names made it frames or a sheet */
    bool is_numbered; /* one of numbered stills of one size, which do not look like frames */
    bool two_by_two;  /* a classic sheet of four cells, which needs a `cut` */
};

struct left_out {
    const char *path;   /* a zip's file is named as ZIP/PATH */
    const char *reason; /* the cause, then "; " and any remedy */
    bool needs_decoder; /* a video that no ffmpeg here reads, but a browser may */
};

/* A zip or a video that pictures came from. */
struct origin {
    const char *path;
    const char *place; /* the folder of its files, or its APNG */
    bool is_video;
    bool is_whole; /* of a zip: the project has all that it holds. Of a video: the APNG is known to be its own
                    */
};

/* A file that was replaced. */
struct replaced {
    const char *path;
    struct bytes old;
    const char *copy; /* where a picture's old contents are kept; NULL for any other file */
};

/* Owns all that it points to. */
struct intake {
    struct intake_item *items; /* a folder's own files in natural order, then those of its folders */
    size_t count;
    struct left_out *left_out; /* all but litter, such as Thumbs.db, and what builds wrote */
    size_t left_out_count;
    struct origin *origins;
    size_t origin_count;
    struct replaced *replaced;
    size_t replaced_count;
    struct strings made; /* the files and folders that it wrote, in that order */
    struct arena arena;
};

/* Unpacks zips and converts videos through the host. It replaces only files that it made from an older
 * version of the same zip or video (see added_record.h). Every picture of the result has been decoded to its
 * end. False if a path does not exist or there are too many files. Free the intake whatever the result. */
bool intake_take(struct intake *intake, const struct intake_request *request, struct diag *diag);

/* Whether a set of files is the next version of one with the same name. Downloads often share a name, such as
 * emoji.zip, so they must also share a file, or the later one must have no new file. */
static inline bool intake_is_next_version(bool shares_a_file, bool has_new_file) {
    return shares_a_file || !has_new_file;
}

/* Adds sentences for the user about an item: identical files, and the hint for `background`. */
void intake_notes(const struct intake_item *item, struct strings *notes);

/* Removes what intake_take wrote, and puts back what it replaced. */
void intake_undo(struct host *host, const struct intake *intake);

void intake_free(struct intake *intake);

/* The manifest's key for GIF, SHEET or FRAMES. */
static inline enum key intake_key(enum intake_kind kind) {
    return kind == INTAKE_SHEET ? KEY_SHEET : kind == INTAKE_FRAMES ? KEY_FRAMES : KEY_GIF;
}
