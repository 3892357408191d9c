// A twin for each of GLSL's ways to read a sampler2D, one a line. A patched stage gets those that it calls.
// The game's textures have a single level, so a bias, a level or a gradient makes no difference.
vec4 packgen_art_texelFetch(sampler2D s, ivec2 at, int level) { return packgen_fetch(s, at, level); }
vec4 packgen_art_texelFetchOffset(sampler2D s, ivec2 at, int level, ivec2 by) { return packgen_fetch(s, at + by, level); }
vec4 packgen_art_texture(sampler2D s, vec2 at) { return packgen_read(s, at); }
vec4 packgen_art_texture(sampler2D s, vec2 at, float bias) { return packgen_read(s, at); }
vec4 packgen_art_texture2D(sampler2D s, vec2 at) { return packgen_read(s, at); }
vec4 packgen_art_texture2D(sampler2D s, vec2 at, float bias) { return packgen_read(s, at); }
vec4 packgen_art_texture2DLod(sampler2D s, vec2 at, float level) { return packgen_read(s, at); }
vec4 packgen_art_textureLod(sampler2D s, vec2 at, float level) { return packgen_read(s, at); }
vec4 packgen_art_textureGrad(sampler2D s, vec2 at, vec2 dx, vec2 dy) { return packgen_read(s, at); }
vec4 packgen_art_textureOffset(sampler2D s, vec2 at, ivec2 by) { return packgen_read(s, at + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureOffset(sampler2D s, vec2 at, ivec2 by, float bias) { return packgen_read(s, at + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureLodOffset(sampler2D s, vec2 at, float level, ivec2 by) { return packgen_read(s, at + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureGradOffset(sampler2D s, vec2 at, vec2 dx, vec2 dy, ivec2 by) { return packgen_read(s, at + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProj(sampler2D s, vec3 at) { return packgen_read(s, at.xy / at.z); }
vec4 packgen_art_textureProj(sampler2D s, vec3 at, float bias) { return packgen_read(s, at.xy / at.z); }
vec4 packgen_art_textureProjLod(sampler2D s, vec3 at, float level) { return packgen_read(s, at.xy / at.z); }
vec4 packgen_art_textureProjGrad(sampler2D s, vec3 at, vec2 dx, vec2 dy) { return packgen_read(s, at.xy / at.z); }
vec4 packgen_art_textureProjOffset(sampler2D s, vec3 at, ivec2 by) { return packgen_read(s, at.xy / at.z + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProjOffset(sampler2D s, vec3 at, ivec2 by, float bias) { return packgen_read(s, at.xy / at.z + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProjLodOffset(sampler2D s, vec3 at, float level, ivec2 by) { return packgen_read(s, at.xy / at.z + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProjGradOffset(sampler2D s, vec3 at, vec2 dx, vec2 dy, ivec2 by) { return packgen_read(s, at.xy / at.z + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProj(sampler2D s, vec4 at) { return packgen_read(s, at.xy / at.w); }
vec4 packgen_art_textureProj(sampler2D s, vec4 at, float bias) { return packgen_read(s, at.xy / at.w); }
vec4 packgen_art_textureProjLod(sampler2D s, vec4 at, float level) { return packgen_read(s, at.xy / at.w); }
vec4 packgen_art_textureProjGrad(sampler2D s, vec4 at, vec2 dx, vec2 dy) { return packgen_read(s, at.xy / at.w); }
vec4 packgen_art_textureProjOffset(sampler2D s, vec4 at, ivec2 by) { return packgen_read(s, at.xy / at.w + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProjOffset(sampler2D s, vec4 at, ivec2 by, float bias) { return packgen_read(s, at.xy / at.w + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProjLodOffset(sampler2D s, vec4 at, float level, ivec2 by) { return packgen_read(s, at.xy / at.w + vec2(by) / vec2(textureSize(s, 0))); }
vec4 packgen_art_textureProjGradOffset(sampler2D s, vec4 at, vec2 dx, vec2 dy, ivec2 by) { return packgen_read(s, at.xy / at.w + vec2(by) / vec2(textureSize(s, 0))); }
