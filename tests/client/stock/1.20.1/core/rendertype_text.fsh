#version 150
#moj_import <fog.glsl>

uniform float FogStart, FogEnd;
uniform vec4 FogColor, ColorModulator;
uniform sampler2D Sampler0;
in float vertexDistance;
in vec2 texCoord0;
in vec4 vertexColor;
out vec4 fragColor;

void main() {
    vec4 paint = vertexColor * texture(Sampler0, texCoord0);
    paint *= ColorModulator;
    if (paint.a < 0.1) discard;
    fragColor = linear_fog(paint, vertexDistance, FogStart, FogEnd, FogColor);
}
