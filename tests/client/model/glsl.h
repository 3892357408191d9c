/* A release's shader files, and what the client does to one before it is compiled. */
#pragma once

#include "client/model/pack.h"
#include "client/model/release.h"

/* The stand-ins for the release's own shaders. They are read from the repository, the working folder. */
struct pack *glsl_stock(struct arena *arena, const struct release *release);

/* The shader with its imports expanded and `defines`, such as "A B=2", inserted. The arena of `assets` owns
 * it. NULL with the cause in `diag`. */
const char *glsl_expand(const struct pack *assets, const struct release *release, const char *path,
                        const char *defines, struct diag *diag);
