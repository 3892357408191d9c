
// Added by packgen. The shader above finds a timeline's current frame where the atlas holds its still.
{{undefines}}#ifndef PACKGEN_HAS_ATLAS
uniform sampler2D Sampler0;
#endif
#{{import}} <{{namespace}}packgen.glsl>

// The whole turns of the atlas by which a timeline's UV has moved. They are zero for all other text.
vec2 packgen_turns = vec2(0.0);

// Where this fragment lies within its texel.
vec2 packgen_phase = vec2(0.5);

// An older packgen.glsl may win a merge of packs. Emoji then show their stills, and the packs still load.
#ifdef packgen_texture
// The shader may have a use of its own for a negative UV, so the turns must lead to a signed page.
vec2 packgen_find_turns(vec2 uv) {
    if (!packgen_is_moved(uv)) {
        return vec2(0.0);
    }
    vec2 turns = floor(-0.5 * uv - 0.25);
    ivec2 nearest = ivec2((uv + 2.0 * (turns + 1.0)) * vec2(textureSize(Sampler0, 0))) - PACKGEN_ANCHOR_RANGE / 2;
    ivec2 anchor = nearest + ((ivec2(turns) - nearest) & (PACKGEN_ANCHOR_RANGE - 1));
    ivec4 place = packgen_texel(Sampler0, anchor);
    ivec4 signature = packgen_texel(Sampler0, anchor - place.rg + ivec2(1, place.b));
    return (signature.r | signature.g << 8 | signature.b << 16) == PACKGEN_SIGNATURE ? -2.0 * (turns + 1.0) : vec2(0.0);
}

// A function of the shader above may be handed the lightmap too, which is smaller than any atlas.
vec4 packgen_read(sampler2D atlas, vec2 at) {
    bool moves = packgen_turns.x != 0.0 && !packgen_is_moved(at) && textureSize(atlas, 0) == textureSize(Sampler0, 0);
    return packgen_sample(atlas, moves ? at + packgen_turns : at, dFdx(at), dFdy(at));
}
#else
#define packgen_find_turns(uv) vec2(0.0)
#define packgen_read texture
#endif

// A frame may have several pixels to a texel of its still, which the phase tells apart.
vec4 packgen_fetch(sampler2D atlas, ivec2 at, int level) {
    vec2 uv = (vec2(at) + packgen_phase) / vec2(textureSize(atlas, level));
    bool isAtlas = textureSize(atlas, 0) == textureSize(Sampler0, 0);
    return isAtlas && (packgen_turns.x != 0.0 || uv.x < -0.5) ? packgen_read(atlas, uv) : texelFetch(atlas, at, level);
}

{{helpers}}void main() {
{{varying}}    packgen_turns = packgen_find_turns(texCoord0);
{{varying}}    packgen_host_texCoord0 = texCoord0 - packgen_turns;
{{varying}}    packgen_phase = fract(packgen_host_texCoord0 * vec2(textureSize(Sampler0, 0)));
{{starts}}    packgen_host_main();
}
