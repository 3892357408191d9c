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

float fog_distance(vec3 point, int shape) {
    return shape == 0 ? length(point) : max(abs(point.y), length(point.zx));
}
