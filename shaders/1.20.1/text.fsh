#version 150
// Chat, signs and name tags from 1.20.1. The vertex stage has chosen the frame already.

#moj_import <fog.glsl>

uniform sampler2D Sampler0;
uniform vec4 ColorModulator, FogColor;
uniform float FogStart, FogEnd;

in vec2 texCoord0;
in vec4 vertexColor;
in float vertexDistance;

out vec4 fragColor;

void main() {
    vec4 ink = ColorModulator * vertexColor * texture(Sampler0, texCoord0);
    fragColor = linear_fog(ink, vertexDistance, FogStart, FogEnd, FogColor);
    if (ink.a < 0.1) discard;
}
