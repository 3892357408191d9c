#version 330
// All text in 26.2.

#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:packgen.glsl>

// An older packgen.glsl may win a merge of packs. Emoji then show their stills, and the packs still load.
#ifndef packgen_texture
#define packgen_texture texture
#endif

uniform sampler2D Sampler0;

#if !(defined(IS_GUI) || defined(IS_SEE_THROUGH))
#define PACKGEN_IN_WORLD
#moj_import <minecraft:fog.glsl>
in float sphericalVertexDistance;
in float cylindricalVertexDistance;
#endif

in vec4 vertexColor;
in vec2 texCoord0;

out vec4 fragColor;

void main() {
#ifdef IS_GRAYSCALE
    vec4 ink = texture(Sampler0, texCoord0).rrrr;
#else
    vec4 ink = packgen_texture(Sampler0, texCoord0);
#endif
    ink *= vertexColor;
    fragColor = ink * ColorModulator;
#ifndef IS_SEE_THROUGH
    ink = fragColor;
#endif
#ifdef PACKGEN_IN_WORLD
    fragColor = apply_fog(ink, sphericalVertexDistance, cylindricalVertexDistance,
                          FogEnvironmentalStart, FogEnvironmentalEnd,
                          FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
#endif
    if (ink.a < 0.1) discard;
}
