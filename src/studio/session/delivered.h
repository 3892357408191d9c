/* The project's record of its last zip for the server, in a file beside the lock file.
 * docs/reference/outputs.md describes the format.
 *
 * A zip cannot delete files, and the studio cannot see the server. So each path that a zip had and the next
 * one lacks stays in the record, until the admin says that the steps are done. */
#pragma once

#include "pack/output/panel_steps.h"
#include "pack/pipeline/build.h"

#define DELIVERED_ENDING ".delivered"

/* A malloc'ed path: the manifest's, with that ending. */
char *delivered_path_for(const char *manifest_path);

/* A new object. It is empty if the file is missing or damaged. Of a merge conflict it gives one side, with
 * all that either side has put on a server. */
json_t *delivered_read(struct host *host, const char *manifest_path);

/* How a zip stands to the one before it. */
enum delivery_news { DELIVERY_FIRST, DELIVERY_CHANGED, DELIVERY_SAME };

/* Makes the build the record's last. Another project's record is emptied first. `may_be_live` says that a
 * server may have had the pack before there was a record. lock_note_released must have seen the build's lock.
 */
enum delivery_news delivered_add(json_t *record, const struct build *build, bool may_be_live);

/* What tells the last zip from any other; "" if there is none. */
const char *delivered_id(const json_t *record);

/* Notes that the steps were given for a server with these plugins, which are by `enum plugin`. They may have
 * been followed since, and another pack may then have taken a path that they name. */
void delivered_note_told(json_t *record, const struct pack_spec *spec, const bool *plugins);

/* Notes that they were followed. */
void delivered_note_done(json_t *record, const struct pack_spec *spec, const bool *plugins);

/* These two are for the build that was added last. */

/* Fills in the leftovers and `was_hosted` for the panel's plugins. They belong to the arena and the record.
 */
void delivered_find_leftovers(struct panel *panel, const json_t *record, const struct build *build,
                              struct arena *arena);

/* Adds a message for each kind of change since the zip before, unless the steps are done. It joins that zip's
 * lock into the build's, so call it last. */
void delivered_tell_changes(struct strings *messages, const json_t *record, struct build *build);
