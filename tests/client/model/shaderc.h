/* The stricter way in which 26.2 and later load text shaders: through shaderc, here as `glslc`. */
#pragma once

#include "client/model/pack.h"
#include "client/model/release.h"

enum { VERTEX, FRAGMENT, STAGE_COUNT };

/* Remembers what it has compiled. */
struct shaderc;

struct shaderc *shaderc_open(void);
void shaderc_close(struct shaderc *shaderc);

/* The SPIR-V of each pass's stages, with the locations and bindings of drawing.h. The arena of `assets` owns
 * it. False, with the cause in `diag`, if a stage does not compile, declares what its pipeline lacks, or does
 * not fit the other. */
bool shaderc_load(struct shaderc *shaderc, const struct pack *assets, const struct release *release,
                  struct bytes modules[PASS_COUNT][STAGE_COUNT], struct diag *diag);

/* Whether that succeeds in each of the release's variants, as the game needs. */
bool shaderc_accepts(struct shaderc *shaderc, const struct pack *assets, const struct release *release,
                     struct diag *diag);
