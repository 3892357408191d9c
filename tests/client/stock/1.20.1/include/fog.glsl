#version 150

vec4 linear_fog(vec4 ink, float away, float near, float far, vec4 haze) {
    float amount = away <= near ? 0.0 : away >= far ? 1.0 : smoothstep(near, far, away);
    ink.rgb += (haze.rgb - ink.rgb) * amount * haze.a;
    return ink;
}

// Text has no use for it, but a pack must leave the name alone.
float linear_fog_fade(float away, float near, float far) {
    return 1.0 - smoothstep(near, far, away);
}

float fog_distance(mat4 view, vec3 point, int shape) {
    vec3 level = shape == 0 ? point : point * vec3(1, 0, 1);
    vec3 upright = shape == 0 ? point : point * vec3(0, 1, 0);
    return max(length(vec3(view * vec4(level, 1))), length(vec3(view * vec4(upright, 1))));
}
