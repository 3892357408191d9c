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
    unsigned id; /* OpenGL's program, or the number of Vulkan's pipeline */
    GLint locations[LOOSE_UNIFORM_COUNT];
    bool is_fed[LOOSE_UNIFORM_COUNT]; /* the others stay zero */
    bool has_lightmap;
};

/* False, with the cause in `diag`, if the release would fail to load one of them. */
bool programs_load(struct program programs[PASS_COUNT], struct gpu *gpu, const struct pack *assets,
                   const struct release *release, struct diag *diag);

/* Fills in the drawing's blocks, and draws it on the release's back end. */
void program_draw(const struct program *program, const struct gpu *gpu, const struct release *release,
                  const struct uniforms *uniforms, struct drawing *drawing, const struct image *screen);
