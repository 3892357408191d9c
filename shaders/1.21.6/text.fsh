#version 150
// Chat, signs and name tags from 1.21.6. It is here to cover the pack's 1.20.1 file of the same name.

#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:fog.glsl>

uniform sampler2D Sampler0;

in vec2 texCoord0;
in vec4 vertexColor;
in float sphericalVertexDistance, cylindricalVertexDistance;

out vec4 fragColor;

void main() {
    vec4 ink = ColorModulator * vertexColor * texture(Sampler0, texCoord0);
    fragColor = apply_fog(ink, sphericalVertexDistance, cylindricalVertexDistance,
                          FogEnvironmentalStart, FogEnvironmentalEnd,
                          FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
    if (ink.a < 0.1) discard;
}
