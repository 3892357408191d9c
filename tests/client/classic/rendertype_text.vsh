#version 150
// A grid shader in the classic style, for 1.20.1. It knows a sheet by the text's colour alone, expects it to
// fill the atlas, takes the corner from the vertex's number and drops the colour.
#moj_import <fog.glsl>

uniform sampler2D Sampler0, Sampler2;
uniform mat4 ModelViewMat, ProjMat;
uniform mat3 IViewRotMat;
uniform int FogShape;
uniform float GameTime;
in vec3 Position;
in vec4 Color;
in vec2 UV0;
in ivec2 UV2;
out vec4 vertexColor;
out vec2 texCoord0;
out float vertexDistance;

const vec2 CORNERS[4] = vec2[4](vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(1, 0));
const float RATES[3] = float[3](300.0, 500.0, 1000.0);

void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1);
    vertexDistance = fog_distance(ModelViewMat, IViewRotMat * Position, FogShape);
    vertexColor = texelFetch(Sampler2, UV2 / 16, 0);
    vec3 marker = round(Color.rgb * 255.0);
    if (marker.r == 253.0 && marker.g >= 6.0 && marker.g <= 50.0 && marker.b == 0.0) {
        ivec4 metadata = ivec4(round(texelFetch(Sampler0, ivec2(0), 0) * 255.0));
        ivec2 grid = 256 / metadata.gb;
        int frame = int(GameTime * RATES[metadata.a - 1] * float(metadata.r)) % (grid.x * grid.y);
        texCoord0 = (vec2(frame % grid.x, frame / grid.x) + CORNERS[gl_VertexID % 4]) * vec2(metadata.gb) / 256.0;
    } else {
        vertexColor *= Color;
        texCoord0 = UV0;
    }
}
