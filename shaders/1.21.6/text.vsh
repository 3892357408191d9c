#version 150
// Chat, signs and name tags from 1.21.6, where uniforms come in blocks.

#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:packgen.glsl>

uniform sampler2D Sampler0, Sampler2;

in vec3 Position;
in vec4 Color;
in vec2 UV0;
in ivec2 UV2;

out vec2 texCoord0;
out vec4 vertexColor;
out float sphericalVertexDistance, cylindricalVertexDistance;

void main() {
    PackgenGlyph glyph = packgen_play(Sampler0, UV0, Color, GameTime);
    texCoord0 = glyph.uv;
    // Filtered, not fetched: 26.1 lights the GUI from a single texel.
    vertexColor = glyph.color * texture(Sampler2, (clamp(vec2(UV2), 0.0, 240.0) + 8.0) / 256.0);
    sphericalVertexDistance = fog_spherical_distance(Position);
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
}
