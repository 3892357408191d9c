/* The files that the studio's zip puts on a server: those of `packgen deploy`, in each plugin's usual folder.
 */
#pragma once

#include "pack/output/outputs.h"
#include "pack/pipeline/build.h"

/* Sets which plugins one zip is for. A server has one chat plugin: `chat`, or if that is NULL the pack's
 * first. The others that the pack wants work beside it. Returns the chat plugin, or NULL if there is none. */
const struct output *server_zip_choose(bool *plugins, const struct pack_spec *spec,
                                       const struct output *chat);

/* Adds the files by their paths from the server's folder. lock_note_released must have seen the build's lock.
 */
void server_zip_place(struct fileset *files, const struct build *build, const bool *plugins);

/* A new object with each path that any zip of the build has. Each value is an object: `for` names the output
 * that the path belongs to, and `shared` is there if another pack may have that path too. */
json_t *server_zip_paths(const struct build *build);

/* The outermost folder on a path of that output which holds only files of one pack, with a closing slash. If
 * there is none, the path itself. The path must not be shared. */
const char *server_zip_own_folder(struct arena *arena, const struct output *output, const char *path);
