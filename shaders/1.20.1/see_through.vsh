#version 150
// Text seen through walls from 1.20.1: no light and no fog.

#moj_import <packgen.glsl>

uniform sampler2D Sampler0;
uniform mat4 ProjMat, ModelViewMat;
uniform float GameTime;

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
