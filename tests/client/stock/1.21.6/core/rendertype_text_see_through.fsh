#version 150
#moj_import <minecraft:dynamictransforms.glsl>

uniform sampler2D Sampler0;
in vec2 texCoord0;
in vec4 vertexColor;
out vec4 fragColor;

void main() {
    vec4 paint = vertexColor * texture(Sampler0, texCoord0);
    if (paint.a < 0.1) discard;
    fragColor = ColorModulator * paint;
}
