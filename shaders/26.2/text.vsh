#version 330
// All text in 26.2. Vulkan refuses a declaration that the pipeline lacks, so light and fog sit under a test.

#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:packgen.glsl>

uniform sampler2D Sampler0;

in vec3 Position;
in vec4 Color;
in vec2 UV0;

#if !(defined(IS_GUI) || defined(IS_SEE_THROUGH))
#define PACKGEN_IN_WORLD
#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:sample_lightmap.glsl>
uniform sampler2D Sampler2;
in ivec2 UV2;
out float sphericalVertexDistance;
out float cylindricalVertexDistance;
#endif

out vec4 vertexColor;
out vec2 texCoord0;

void main() {
    PackgenGlyph glyph = packgen_play(Sampler0, UV0, Color, GameTime);
    texCoord0 = glyph.uv;
    vertexColor = glyph.color;
#ifdef PACKGEN_IN_WORLD
    vertexColor *= sample_lightmap(Sampler2, UV2);
    sphericalVertexDistance = fog_spherical_distance(Position);
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
#endif
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
}
