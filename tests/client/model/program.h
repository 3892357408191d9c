/* The shader program of one text pass: finding its files, and feeding its uniforms. */
#pragma once

#include "client/model/gpu.h"
#include "client/model/pack.h"
#include "client/model/release.h"

/* Matrices are column by column. */
struct uniforms {
    float projection[16], model_view[16], view_rotation[9];
    float modulator[4];
    float fog_color[4], fog_start, fog_end, fog_shape;
    float game_time;
};

#define LOOSE_UNIFORM_COUNT 9

struct program {
    GLuint id;
    GLint locations[LOOSE_UNIFORM_COUNT];
    bool is_fed[LOOSE_UNIFORM_COUNT]; /* the others stay zero */
    bool has_lightmap;
};

/* False, with the cause in `diag`, if the release would fail to load it. */
bool program_load(struct program *program, struct gpu *gpu, const struct pack *assets,
                  const struct release *release, enum pass pass, struct diag *diag);

void program_use(const struct program *program, const struct gpu *gpu, const struct release *release,
                 const struct uniforms *uniforms);
