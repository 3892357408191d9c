#ifndef MINECRAFT_OIT_GLSL
#define MINECRAFT_OIT_GLSL

// The transparency passes are compiled but never drawn, so only the signatures matter.
#ifdef OIT_ALPHA_ONLY
layout(location = 0) out vec4 standInCoverage;
void executeAlphaOnlyPhase(float depth, float alpha) { standInCoverage = vec4(depth, alpha, 0, 0); }
#endif

#ifdef OIT_ACCUMULATE
vec4 sampleColorForAccumulation(vec4 ink) { return vec4(ink.rgb * ink.a, ink.a); }
#endif

#endif
