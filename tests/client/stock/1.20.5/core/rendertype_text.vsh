#version 150
#moj_import <fog.glsl>

uniform mat4 ModelViewMat, ProjMat;
uniform int FogShape;
uniform sampler2D Sampler2;
in vec2 UV0;
in ivec2 UV2;
in vec3 Position;
in vec4 Color;
out float vertexDistance;
out vec2 texCoord0;
out vec4 vertexColor;

void main() {
    vec4 light = texelFetch(Sampler2, UV2 >> 4, 0);
    vertexColor = light * Color;
    texCoord0 = UV0;
    vertexDistance = fog_distance(Position, FogShape);
    gl_Position = ProjMat * (ModelViewMat * vec4(Position, 1));
}
