#version 150

uniform mat4 ModelViewMat, ProjMat;
in vec2 UV0;
in vec3 Position;
in vec4 Color;
out vec2 texCoord0;
out vec4 vertexColor;

void main() {
    vertexColor = Color;
    texCoord0 = UV0;
    gl_Position = ProjMat * (ModelViewMat * vec4(Position, 1));
}
