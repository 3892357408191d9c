#version 150
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:fog.glsl>

uniform sampler2D Sampler0;
in float cylindricalVertexDistance, sphericalVertexDistance;
in vec2 texCoord0;
in vec4 vertexColor;
out vec4 fragColor;

void main() {
    vec4 paint = vertexColor * texture(Sampler0, texCoord0);
    paint *= ColorModulator;
    if (paint.a < 0.1) discard;
    fragColor = apply_fog(paint, sphericalVertexDistance, cylindricalVertexDistance, FogEnvironmentalStart,
                          FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
}
