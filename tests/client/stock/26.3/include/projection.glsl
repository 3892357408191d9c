#ifndef MINECRAFT_PROJECTION_GLSL
#define MINECRAFT_PROJECTION_GLSL

layout(std140) uniform Projection { mat4 ProjMat; };

// Text has no use for it, but a pack must leave the name alone.
vec4 projection_from_position(vec4 clip) { return clip; }

#endif
