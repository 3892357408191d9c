#version 150
// Text seen through walls from 1.21.6, where uniforms come in blocks.

#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:packgen.glsl>

uniform sampler2D Sampler0;

in vec3 Position;
in vec4 Color;
in vec2 UV0;

out vec2 texCoord0;
out vec4 vertexColor;

void main() {
    PackgenGlyph glyph = packgen_play(Sampler0, UV0, Color, GameTime);
    texCoord0 = glyph.uv;
    vertexColor = glyph.color;
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
}
