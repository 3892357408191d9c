/* The parts of a build that are slow to read and seldom change: the base pack, and the last build's reports.
 * They are read again only when their files' stamps or the pack's keys change. */
#pragma once

#include "pack/pipeline/build.h"

/* Starts zeroed. */
struct input_cache {
    uint64_t base_key, history_key; /* 0 for nothing */
    struct build base;              /* holds only what build_load_base sets */
    struct diag base_messages;
    struct history history;
};

/* In place of build_load_base. `pack_keys` is any value that changes when a key of the pack does. The build
 * only borrows its `pack`, until input_cache_take_back. */
void input_cache_lend_base(struct input_cache *cache, struct build *build, const json_t *pack_keys,
                           struct diag *diag);
void input_cache_take_back(struct build *build);

/* Sets the build's `history`, as build_make would for this output folder. */
void input_cache_set_history(struct input_cache *cache, struct build *build, const char *folder);

void input_cache_free(struct input_cache *cache);
