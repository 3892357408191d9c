#version 330
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <minecraft:sample_lightmap.glsl>

uniform sampler2D Sampler2;
in vec2 UV0;
in ivec2 UV2;
in vec3 Position;
in vec4 Color;
out float cylindricalVertexDistance, sphericalVertexDistance;
out vec2 texCoord0;
out vec4 vertexColor;

void main() {
    vec4 light = sample_lightmap(Sampler2, UV2);
    vertexColor = light * Color;
    texCoord0 = UV0;
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
    sphericalVertexDistance = fog_spherical_distance(Position);
    gl_Position = ProjMat * (ModelViewMat * vec4(Position, 1));
}
