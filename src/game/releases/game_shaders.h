/* The game's own shader includes, and the names in them that text shaders use. */
#pragma once

#include "game/releases/releases.h"

#define GLOBALS_BLOCK "Globals"
#define GLOBALS_INCLUDE "globals.glsl"

struct game_name {
    const char *name;
    const char *include; /* that declares it; NULL for a uniform that a shader must declare itself */
    int arguments;       /* of a function; -1 for a uniform */
    enum rule needs;     /* which releases have it there */
};

/* Ends with a NULL name. A name may have several rows, one after the other. */
extern const struct game_name game_names[];

/* The first row of this name, or NULL. */
const struct game_name *game_name_find(const char *name);

/* Whether the release's Globals block has a member of this name. */
bool game_globals_have(const struct release *release, const char *name);

/* Whether the release has the include at this path, which starts with "assets/". */
bool game_has_include(const struct release *release, const char *path);

/* Whether game_names has all that text shaders could get from this include, such as "fog.glsl". */
bool game_include_is_listed(const char *name);

/* Whether the release is known to compile the shader at this path for something other than ordinary text. */
bool game_uses_shader(const struct release *release, const char *path);
