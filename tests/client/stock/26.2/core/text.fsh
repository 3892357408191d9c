#version 330
#moj_import <minecraft:dynamictransforms.glsl>

uniform sampler2D Sampler0;
in vec4 vertexColor;
in vec2 texCoord0;
out vec4 fragColor;

#if !defined(IS_SEE_THROUGH) && !defined(IS_GUI)
#define STAND_IN_WORLD
#moj_import <minecraft:fog.glsl>
in float sphericalVertexDistance;
in float cylindricalVertexDistance;
#endif

void main() {
    vec4 paint = texture(Sampler0, texCoord0);
#ifdef IS_GRAYSCALE
    paint = vec4(paint.r);
#endif
    paint *= vertexColor;
    fragColor = ColorModulator * paint;
#ifndef IS_SEE_THROUGH
    paint = fragColor;
#endif
    if (paint.a < 0.1) discard;
#ifdef STAND_IN_WORLD
    fragColor = apply_fog(paint, sphericalVertexDistance, cylindricalVertexDistance, FogEnvironmentalStart,
                          FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
#endif
}
