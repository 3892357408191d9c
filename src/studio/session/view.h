/* One version of a project, built as far as the page needs: the sheets and characters of every emoji that has
 * no error, and no zip. */
#pragma once

#include "pack/pipeline/build.h"
#include "studio/session/draft.h"
#include "studio/session/input_cache.h"
#include "studio/session/problems.h"

/* What a studio has for all its views. */
struct view_memory {
    struct sheet_memory *sheets;
    struct strmap backgrounds;
    struct input_cache inputs;
    char *cache_folder; /* NULL for none */
    void (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
};

struct view {
    struct host *host; /* from draft_host_for */
    struct build_options options;
    struct build build;
    struct parts parts;
    bool is_assigned; /* the build has its characters */
    bool *backgrounds;
    size_t errors;
    json_t *blame;     /* for the version */
    struct bytes lock; /* what a save writes; `data` is NULL for nothing */
    json_t *lock_ids;  /* by part, the id under which that lock file holds it */
    json_t *known_ids; /* the same for the project's lock file */
    bool renamed;      /* some of those differ from the project's */
    struct strmap addresses;
    struct bytes *pictures; /* for each of `addresses` */
    size_t picture_count;
    struct arena arena;
};

/* Of the project's present version. `cause` is not kept. */
struct view *view_make(const struct project *project, const struct draft *draft, struct view_memory *memory,
                       struct cause cause);

/* The same with only its parts, which is enough to edit them: nothing is built, and no problem is shown. */
struct view *view_read(const struct project *project, const struct draft *draft);

/* A new reference to the part's `Animation`; JSON null if it has none. It is that of `before`, which may be
 * NULL, if the emoji is as it was there. */
json_t *view_animation(struct view *view, const struct part *part, const struct view *before);

/* The sheet at an address that view_animation gave. `data` is NULL if there is none. */
struct bytes view_picture(const struct view *view, const char *address);

/* Accepts NULL. */
void view_free(struct view *view);
