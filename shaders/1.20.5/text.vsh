#version 150
// Chat, signs and name tags from 1.20.5, whose fog distance takes no matrix.

#moj_import <fog.glsl>
#moj_import <packgen.glsl>

uniform sampler2D Sampler0, Sampler2;
uniform mat4 ProjMat, ModelViewMat;
uniform float GameTime;
uniform int FogShape;

in vec3 Position;
in vec4 Color;
in vec2 UV0;
in ivec2 UV2;

out vec2 texCoord0;
out vec4 vertexColor;
out float vertexDistance;

void main() {
    PackgenGlyph glyph = packgen_play(Sampler0, UV0, Color, GameTime);
    texCoord0 = glyph.uv;
    vertexColor = glyph.color * texelFetch(Sampler2, UV2 / 16, 0);
    vertexDistance = fog_distance(Position, FogShape);
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
}
