/* What the reports in the output folder tell a build: what it has changed, and what other packs hold. */
#pragma once

#include "pack/manifest/manifest.h"
#include "pack/output/pack.h"

struct history {
    json_t *last_build; /* the animations of this pack's last report, by id; NULL if there is none */
    json_t *others;     /* the reports of the other packs there, or NULL */
};

/* A file that is not a report is passed over. */
void history_load(struct history *history, struct host *host, const char *folder, const char *pack_name);

/* How far one of the emoji's pages moved the pen at the last build, as near as that report tells. */
int history_advance(const struct history *history, const struct emoji *emoji);

/* Warns of each other pack that has characters of this one in the same font. */
void history_check_others(const struct history *history, const struct pack *pack, const struct lock *lock,
                          struct diag *diag);

/* Adds a line each for the animations that were added and removed, and for each likely rename. Call it after
 * the characters are assigned. */
void history_describe(const struct pack *pack, const struct lock *lock, struct strings *lines);

/* Adds "ID FILE" for each emoji of the project's last build. The lock file tells, or if it is older than
 * format 3, the report in the usual output folder. */
void history_list_built(const struct manifest *manifest, struct strmap *built);

void history_free(struct history *history);
