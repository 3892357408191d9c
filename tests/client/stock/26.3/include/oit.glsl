#ifndef MINECRAFT_OIT_GLSL
#define MINECRAFT_OIT_GLSL

// These have the signatures of the game's functions, but only make what they are given visible.
#ifdef OIT_ALPHA_ONLY
layout(location = 0) out vec4 standInCoverage;
void executeAlphaOnlyPhase(float depth, float alpha) { standInCoverage = vec4(depth, alpha, 0, 1); }
#endif

#ifdef OIT_ACCUMULATE
vec4 sampleColorForAccumulation(vec4 ink) { return vec4(ink.rgb * ink.a, ink.a); }
#endif

#endif
