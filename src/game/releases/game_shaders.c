#include "game/releases/game_shaders.h"

#include "base/util/text.h"
#include "game/releases/own_shaders.h"

#include <string.h>

#define UNIFORM (-1)

static const struct {
    const char *name;
    enum rule needs;
    bool is_listed;
} includes[] = {
    {"fog.glsl", RULE_NONE, true},
    {"light.glsl", RULE_NONE, true},
    {"matrix.glsl", RULE_NONE, true},
    {"projection.glsl", RULE_NONE, true},
    {"dynamictransforms.glsl", RULE_UNIFORM_BLOCKS, true},
    {GLOBALS_INCLUDE, RULE_UNIFORM_BLOCKS, true},
    {"animation_sprite.glsl", RULE_CAMERA_UNIFORMS, false},
    {"chunksection.glsl", RULE_CAMERA_UNIFORMS, false},
    {"sample_lightmap.glsl", RULE_LIGHTMAP_INCLUDE, true},
    {"smooth_lighting.glsl", RULE_LIGHTMAP_INCLUDE, false},
    {"texture_sampling.glsl", RULE_ONE_TEXT_SHADER, false},
    {"terrainglobals.glsl", RULE_ONE_TEXT_SHADER, false},
    {"fullscreen_triangle.glsl", RULE_SHADERC, false},
    {"oit.glsl", RULE_SHADERC, false},
    {"oit_add_transmittance.glsl", RULE_SHADERC, false},
    {"oit_common.glsl", RULE_SHADERC, false},
    {"oit_depth_bounds.glsl", RULE_SHADERC, false},
    {"oit_depth_sample.glsl", RULE_SHADERC, false},
    {"oit_sample.glsl", RULE_SHADERC, false},
};

const struct game_name game_names[] = {
    {"fog_distance", "fog.glsl", 3, RULE_MATRIX_FOG},
    {"fog_distance", "fog.glsl", 2, RULE_PLAIN_FOG},
    {"linear_fog", "fog.glsl", 5, RULE_LOOSE_UNIFORMS},
    {"linear_fog_fade", "fog.glsl", 3, RULE_LOOSE_UNIFORMS},
    {"cylindrical_distance", NULL, 2, RULE_NONE},
    {"fog_spherical_distance", "fog.glsl", 1, RULE_UNIFORM_BLOCKS},
    {"fog_cylindrical_distance", "fog.glsl", 1, RULE_UNIFORM_BLOCKS},
    {"linear_fog_value", "fog.glsl", 3, RULE_UNIFORM_BLOCKS},
    {"total_fog_value", "fog.glsl", 6, RULE_UNIFORM_BLOCKS},
    {"apply_fog", "fog.glsl", 8, RULE_UNIFORM_BLOCKS},
    {"FogColor", "fog.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"FogEnvironmentalStart", "fog.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"FogEnvironmentalEnd", "fog.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"FogRenderDistanceStart", "fog.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"FogRenderDistanceEnd", "fog.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"FogStart", NULL, UNIFORM, RULE_NONE},
    {"FogEnd", NULL, UNIFORM, RULE_NONE},
    {"FogShape", NULL, UNIFORM, RULE_NONE},
    {"IViewRotMat", NULL, UNIFORM, RULE_NONE},
    {"ProjMat", "projection.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"ModelViewMat", "dynamictransforms.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"ColorModulator", "dynamictransforms.glsl", UNIFORM, RULE_UNIFORM_BLOCKS},
    {"ScreenSize", GLOBALS_INCLUDE, UNIFORM, RULE_UNIFORM_BLOCKS},
    {"GlintAlpha", GLOBALS_INCLUDE, UNIFORM, RULE_UNIFORM_BLOCKS},
    {"GameTime", GLOBALS_INCLUDE, UNIFORM, RULE_UNIFORM_BLOCKS},
    {"MenuBlurRadius", GLOBALS_INCLUDE, UNIFORM, RULE_UNIFORM_BLOCKS},
    {"CameraBlockPos", GLOBALS_INCLUDE, UNIFORM, RULE_CAMERA_UNIFORMS},
    {"CameraOffset", GLOBALS_INCLUDE, UNIFORM, RULE_CAMERA_UNIFORMS},
    {"UseRgss", GLOBALS_INCLUDE, UNIFORM, RULE_CAMERA_UNIFORMS},
    {"sample_lightmap", "sample_lightmap.glsl", 2, RULE_LIGHTMAP_INCLUDE},
    {"executeAlphaOnlyPhase", "oit.glsl", 2, RULE_SHADERC},
    {"sampleColorForAccumulation", "oit.glsl", 1, RULE_SHADERC},
    {0},
};

/* Only those that packs often replace, and that have kept their names since. */
static const struct {
    const char *stem;
    enum rule since;
} other_shaders[] = {
    {"position_tex.", RULE_NONE}, {"position_tex_color.", RULE_NONE}, {"position_color.", RULE_NONE},
    {"particle.", RULE_NONE},     {"entity.", RULE_SHADER_IDS},       {"terrain.", RULE_SHADER_IDS},
    {"gui.", RULE_SHADER_IDS},    {"item.", RULE_LIGHTMAP_INCLUDE},
};

const struct game_name *game_name_find(const char *name) {
    for (const struct game_name *row = game_names; row->name; row++)
        if (row->name[0] == name[0] && text_equal(row->name, name))
            return row;
    return NULL;
}

bool game_globals_have(const struct release *release, const char *name) {
    const struct game_name *row = game_name_find(name);
    return row && row->include && text_equal(row->include, GLOBALS_INCLUDE) &&
           release_has(release, row->needs);
}

bool game_has_include(const struct release *release, const char *path) {
    const char *folder = SHADER_FOLDER "/include/";
    for (size_t i = 0; i < COUNT_OF(includes) && text_starts_with(path, folder); i++)
        if (text_equal(path + strlen(folder), includes[i].name))
            return release_has(release, includes[i].needs);
    return false;
}

bool game_include_is_listed(const char *name) {
    for (size_t i = 0; i < COUNT_OF(includes); i++)
        if (text_equal(name, includes[i].name))
            return includes[i].is_listed;
    return false;
}

bool game_uses_shader(const struct release *release, const char *path) {
    for (size_t i = 0; i < COUNT_OF(other_shaders) && text_starts_with(path, CORE_FOLDER "/"); i++)
        if (text_starts_with(path + strlen(CORE_FOLDER "/"), other_shaders[i].stem))
            return release_has(release, other_shaders[i].since);
    return false;
}
