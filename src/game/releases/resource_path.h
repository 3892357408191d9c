/* Where resources lie in a pack. */
#pragma once

#include "base/util/arena.h"

#include <stdbool.h>

/* Where packgen puts its sheets, below a textures folder. */
#define SHEET_FOLDER "font/anim"

/* And its sprites. */
#define SPRITE_FOLDER "gui/sprites/anim"

/* Whether an id or a path has only the characters that the client allows. */
bool resource_name_is_valid(const char *name);

/* assets/<namespace>/<folder>/<path><ending> for an id, whose namespace defaults to minecraft. */
const char *resource_path(struct arena *arena, const char *id, const char *folder, const char *ending);

/* The part of a file's path from "assets/" on, whether it lies in the root or in an overlay; else NULL. */
const char *resource_part(const char *path);

/* What follows assets/<namespace>/ in a file's path; "" if it is not a resource. */
const char *resource_local(const char *path);
