
// Added by packgen. The shader above gets the current frame and the plain colour of a sheet as its inputs.
{{undefines}}#ifndef PACKGEN_TIME
{{loose}}uniform float GameTime;
{{blocks}}#{{import}} <minecraft:globals.glsl>
#define PACKGEN_TIME GameTime
#endif
#ifndef PACKGEN_HAS_ATLAS
uniform sampler2D Sampler0;
#endif
#{{import}} <{{namespace}}packgen.glsl>

// The whole turns of the atlas by which a timeline's UV has moved. They are zero for all other text.
vec2 packgen_turns;

// The shader above may look for marks of its own in the atlas, so it is not shown packgen's data texels.
vec4 packgen_art(vec4 value) {
    ivec4 texel = packgen_bytes(value);
    if (packgen_turns.x != 0.0 && (texel.a <= 1 || texel.a == 254)) {
        return texel.a == 254 ? vec4(value.rgb, 1.0) : vec4(0.0);
    }
    bool signature = texel.rg == ivec2(167, 62) && texel.a >= 11 && texel.a <= 16;
    return texel == PACKGEN_CORNER_MARK || texel.gba == PACKGEN_DIGIT_GBA || signature ? vec4(0.0) : value;
}

vec4 packgen_read(sampler2D atlas, vec2 at) {
    return packgen_art(texture(atlas, at));
}

vec4 packgen_fetch(sampler2D atlas, ivec2 at, int level) {
    return packgen_art(texelFetch(atlas, packgen_turns.x != 0.0 ? at & (textureSize(atlas, level) - 1) : at, level));
}

{{helpers}}void main() {
    PackgenGlyph packgen_glyph = packgen_play(Sampler0, UV0, Color, PACKGEN_TIME);
    packgen_turns = packgen_glyph.uv.x < -0.5 ? floor(packgen_glyph.uv - UV0 + 0.5) : vec2(0.0);
    packgen_host_UV0 = packgen_glyph.uv;
    packgen_host_Color = packgen_glyph.color;
{{varying}}    // A timeline's UV moves only once the shader above is done with it.
{{varying}}    if (packgen_turns.x != 0.0) packgen_host_UV0 = UV0;
{{starts}}    packgen_host_main();
{{varying}}    texCoord0 += packgen_turns;
    // A hidden page must stay hidden, even if the shader above ignores alpha.
    if (packgen_glyph.color.a == 0.0 && Color.a > 0.0) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    }
}
