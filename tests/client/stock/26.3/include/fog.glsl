#ifndef MINECRAFT_FOG_GLSL
#define MINECRAFT_FOG_GLSL

layout(std140) uniform Fog {
    vec4 FogColor;
    float FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd;
    float FogSkyEnd, FogCloudsEnd;
};

float fog_spherical_distance(vec3 point) { return length(point); }

float fog_cylindrical_distance(vec3 point) { return max(abs(point.y), length(point.zx)); }

float linear_fog_value(float away, float near, float far) {
    return away <= near ? 0.0 : min((away - near) / (far - near), 1.0);
}

float total_fog_value(float ball, float tube, float ballNear, float ballFar, float tubeNear, float tubeFar) {
    return max(linear_fog_value(tube, tubeNear, tubeFar), linear_fog_value(ball, ballNear, ballFar));
}

vec4 apply_fog(vec4 ink, float ball, float tube, float ballNear, float ballFar, float tubeNear, float tubeFar,
               vec4 haze) {
    ink.rgb += (haze.rgb - ink.rgb) * haze.a * total_fog_value(ball, tube, ballNear, ballFar, tubeNear, tubeFar);
    return ink;
}

#endif
