#version 150
// Text seen through walls from 1.21.6.

#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:packgen.glsl>

// An older packgen.glsl may win a merge of packs. Emoji then show their stills, and the packs still load.
#ifndef packgen_texture
#define packgen_texture texture
#endif

uniform sampler2D Sampler0;

in vec2 texCoord0;
in vec4 vertexColor;

out vec4 fragColor;

void main() {
    vec4 ink = vertexColor * packgen_texture(Sampler0, texCoord0);
    fragColor = ink * ColorModulator;
    if (ink.a < 0.1) discard;
}
