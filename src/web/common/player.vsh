#version 300 es
// Draws one page of a sheet as a quad. The animation is all packgen.glsl, as in the game.
precision highp float;
precision highp int;
precision highp sampler2D;

#include "packgen.glsl"

const int GLYPH = 0; // what the game shows
const int SHEET = 1; // the whole page
const int MARK = 2;  // the glyph's cell within the whole page

uniform sampler2D Page;
uniform vec4 Box; // left, top, right and bottom in clip space
uniform vec4 Color;
uniform float GameTime;
uniform int Part;
uniform ivec3 Cell; // a sprite's width, height and cell, which the game picks without a shader; else 0

out vec2 uv;
out vec2 corner;
out vec4 tint;
flat out int part;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    // The client insets a glyph's UVs by 0.01 texel.
    vec2 inset = corner + (0.01 - 0.02 * corner) / vec2(textureSize(Page, 0));
    PackgenGlyph glyph = packgen_play(Page, inset, Color, GameTime);
    if (Cell.x > 0) {
        ivec2 size = textureSize(Page, 0);
        int columns = size.x / Cell.x;
        glyph.uv = (vec2(Cell.z % columns, Cell.z / columns) + inset) * vec2(Cell.xy) / vec2(size);
        glyph.color = vec4(1.0);
    }
    uv = Part == SHEET ? inset : glyph.uv;
    tint = Part == SHEET ? vec4(1.0) : glyph.color;
    part = Part;
    gl_Position = vec4(mix(Box.xy, Box.zw, Part == MARK ? glyph.uv : corner), 0.0, 1.0);
}
