#version 300 es
// Writes premultiplied colour, as the canvas lies over the page.
precision highp float;
precision highp int;
precision highp sampler2D;

#include "packgen.glsl"

const int SHEET = 1; // as in player.vsh
const int MARK = 2;
const float DATA_ALPHA = 0.4; // on the whole page, where the game shows nothing of a timeline's data
const vec4 MARK_COLOR = vec4(1.0, 0.18, 0.53, 1.0);
const float MARK_PIXELS = 2.0;
const float LEAST_ALPHA = 0.1; // the game draws nothing fainter, which hides the data pixels

uniform sampler2D Page;

in vec2 uv;
in vec2 corner;
in vec4 tint;
flat in int part;

out vec4 pixel;

void main() {
    vec2 toEdge = min(corner, 1.0 - corner) / fwidth(corner);
    vec4 outline = MARK_COLOR * float(min(toEdge.x, toEdge.y) < MARK_PIXELS);
    vec4 texel = packgen_texture(Page, uv);
    if (part == SHEET && texel.a == 0.0 && texel.rgb != vec3(0.0)) {
        texel.a = DATA_ALPHA;
    }
    vec4 color = (part == MARK ? outline : texel) * tint;
    if (color.a < LEAST_ALPHA) {
        discard;
    }
    pixel = vec4(color.rgb * color.a, color.a);
}
