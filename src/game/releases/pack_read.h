/* Reads someone's pack into memory, within the limits. Nothing is ever unpacked to disk. Errors name no file.
 */
#pragma once

#include "base/util/host.h"
#include "base/util/text.h"
#include "game/releases/pack_zip.h"

/* A zip or a folder. Entry names are taken as they are. Free `files` whatever the result. */
bool pack_read(struct host *host, const char *path, struct fileset *files, struct diag *diag);

/* The same, but what is odd about a zip is left to the caller to tell. */
bool pack_read_quietly(struct host *host, const char *path, struct fileset *files,
                       struct zip_oddities *oddities, struct diag *diag);

/* The one warning for all wrong checksums, owned by the arena; NULL if there is none. */
const char *pack_checksum_warning(const struct zip_oddities *oddities, struct arena *arena);

/* Adds the paths in a pack folder, relative to it, less hidden files and build outputs. Follows no link. */
void pack_list_folder(struct host *host, const char *folder, struct strings *paths);
