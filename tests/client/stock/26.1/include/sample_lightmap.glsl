#version 330

vec4 sample_lightmap(sampler2D levels, ivec2 light) {
    return texture(levels, clamp(vec2(light) / 16.0 + 0.5, 0.5, 15.5) / 16.0);
}
