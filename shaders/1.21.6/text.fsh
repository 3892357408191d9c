#version 150
// Chat, signs and name tags from 1.21.6.

#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:packgen.glsl>

// An older packgen.glsl may win a merge of packs. Emoji then show their stills, and the packs still load.
#ifndef packgen_texture
#define packgen_texture texture
#endif

uniform sampler2D Sampler0;

in vec2 texCoord0;
in vec4 vertexColor;
in float sphericalVertexDistance, cylindricalVertexDistance;

out vec4 fragColor;

void main() {
    vec4 ink = ColorModulator * vertexColor * packgen_texture(Sampler0, texCoord0);
    fragColor = apply_fog(ink, sphericalVertexDistance, cylindricalVertexDistance,
                          FogEnvironmentalStart, FogEnvironmentalEnd,
                          FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
    if (ink.a < 0.1) discard;
}
