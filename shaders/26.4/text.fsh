#version 330
#extension GL_ARB_separate_shader_objects : require
// All text in 26.4.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:oit.glsl>
#include <minecraft:packgen.glsl>

// An older packgen.glsl may win a merge of packs. Emoji then show their stills, and the packs still load.
#ifndef packgen_texture
#define packgen_texture texture
#endif

#ifdef AFFECTED_BY_FOG_AND_LIGHT
#include <minecraft:fog.glsl>
layout(location = 0) in float sphericalVertexDistance;
layout(location = 1) in float cylindricalVertexDistance;
#endif

layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 texCoord0;
uniform sampler2D Sampler0;

#ifndef OIT_ALPHA_ONLY
layout(location = 0) out vec4 fragColor;

vec4 packgen_finish(vec4 ink) {
    float cover = 1.0;
#ifdef OIT_ACCUMULATE
    ink = sampleColorForAccumulation(ink);
    cover = ink.a;
#endif
#ifdef AFFECTED_BY_FOG_AND_LIGHT
    ink = apply_fog(ink, sphericalVertexDistance, cylindricalVertexDistance,
                    FogEnvironmentalStart, FogEnvironmentalEnd,
                    FogRenderDistanceStart, FogRenderDistanceEnd, FogColor * vec4(vec3(cover), 1.0));
#endif
    return ink;
}
#endif

void main() {
#ifdef IS_GRAYSCALE
    vec4 ink = texture(Sampler0, texCoord0).rrrr;
#else
    vec4 ink = packgen_texture(Sampler0, texCoord0);
#endif
    ink *= vertexColor * ColorModulator;
    if (ink.a < 0.1) discard;
#ifdef OIT_ALPHA_ONLY
    executeAlphaOnlyPhase(gl_FragCoord.z, ink.a);
#else
    fragColor = packgen_finish(ink);
#endif
}
