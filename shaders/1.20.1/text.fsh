#version 150
// Chat, signs and name tags from 1.20.1.

#moj_import <fog.glsl>
#moj_import <packgen.glsl>

// An older packgen.glsl may win a merge of packs. Emoji then show their stills, and the packs still load.
#ifndef packgen_texture
#define packgen_texture texture
#endif

uniform sampler2D Sampler0;
uniform vec4 ColorModulator, FogColor;
uniform float FogStart, FogEnd;

in vec2 texCoord0;
in vec4 vertexColor;
in float vertexDistance;

out vec4 fragColor;

void main() {
    vec4 ink = ColorModulator * vertexColor * packgen_texture(Sampler0, texCoord0);
    fragColor = linear_fog(ink, vertexDistance, FogStart, FogEnd, FogColor);
    if (ink.a < 0.1) discard;
}
