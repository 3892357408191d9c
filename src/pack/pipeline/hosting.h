/* The lines of server.properties that send a build's zip to players. */
#pragma once

#include "pack/output/pack.h"
#include "pack/output/server_files.h"

/* Sets `file` to what server.properties should hold, or leaves it empty if that needs no change. Warns where
 * players would lose a pack that they get now, or get none. `is_sent` says that a plugin sends the emoji
 * itself, and `zip` is the path to name. False if the file cannot be read. */
bool hosting_plan(struct buffer *file, const struct server_folder *server, const struct pack *pack,
                  bool is_sent, const char *zip, struct diag *diag);
