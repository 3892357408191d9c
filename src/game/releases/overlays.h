/* Writes pack.mcmeta: its overlays and its range, in a form that every release reads. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/json.h"
#include "game/releases/releases.h"

#define STILLS_OVERLAY "packgen_stills"

/* Stands for "every later release", and is small enough for any plugin's arithmetic. */
#define LAST_FORMAT 32767

/* The pack.mcmeta in `files`, or an empty one, for the functions below to change. Overlays that no client
 * would apply are left out. */
json_t *overlays_open(const struct fileset *files);

bool overlays_list(const json_t *meta, const char *directory);

/* Lists an overlay above all others, for these releases and the snapshots that are taken to be like them.
 * With `open_ended`, the newest release stands for all later ones. */
void overlays_add(json_t *meta, const char *directory, const struct release *first,
                  const struct release *last, bool open_ended);

/* Lists STILLS_OVERLAY for later releases and, if asked, for each run of snapshots that has no shader. */
void overlays_add_stills(json_t *meta, bool for_snapshots);

/* Declares the pack fit for every release. It keeps its description unless it has none, or `replace` is set.
 */
void overlays_describe(json_t *meta, const char *description, bool replace);

/* Puts it in `files`, and frees it. */
void overlays_close(json_t *meta, struct fileset *files);
