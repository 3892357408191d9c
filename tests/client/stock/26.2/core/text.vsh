#version 330
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:projection.glsl>

in vec3 Position;
in vec4 Color;
in vec2 UV0;
out vec4 vertexColor;
out vec2 texCoord0;

#if !defined(IS_SEE_THROUGH) && !defined(IS_GUI)
#define STAND_IN_WORLD
#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:sample_lightmap.glsl>
uniform sampler2D Sampler2;
in ivec2 UV2;
out float sphericalVertexDistance;
out float cylindricalVertexDistance;
#endif

void main() {
    vec4 light = vec4(1);
#ifdef STAND_IN_WORLD
    light = sample_lightmap(Sampler2, UV2);
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
    sphericalVertexDistance = fog_spherical_distance(Position);
#endif
    vertexColor = light * Color;
    texCoord0 = UV0;
    gl_Position = ProjMat * (ModelViewMat * vec4(Position, 1));
}
