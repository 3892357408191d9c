#version 330
#extension GL_ARB_separate_shader_objects : require
// All text in 26.3. The locations are the game's own, so that another pack's fragment stage fits too.

#include <minecraft:globals.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:dynamictransforms.glsl>
#include <minecraft:packgen.glsl>

uniform sampler2D Sampler0;

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in vec2 UV0;

#if !(defined(IS_GUI) || defined(IS_SEE_THROUGH))
#define PACKGEN_IN_WORLD
#include <minecraft:fog.glsl>
#include <minecraft:sample_lightmap.glsl>
uniform sampler2D Sampler2;
layout(location = 3) in ivec2 UV2;
layout(location = 0) out float sphericalVertexDistance;
layout(location = 1) out float cylindricalVertexDistance;
#endif

layout(location = 2) out vec4 vertexColor;
layout(location = 3) out vec2 texCoord0;

void main() {
    PackgenGlyph glyph = packgen_play(Sampler0, UV0, Color, GameTime);
    texCoord0 = glyph.uv;
    vertexColor = glyph.color;
#ifdef PACKGEN_IN_WORLD
    vertexColor *= sample_lightmap(Sampler2, UV2);
    sphericalVertexDistance = fog_spherical_distance(Position);
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
#endif
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
}
