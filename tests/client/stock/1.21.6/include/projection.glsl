#version 150

layout(std140) uniform Projection { mat4 ProjMat; };

// Text has no use for it, but a pack must leave the name alone.
vec4 projection_from_position(vec4 clip) { return clip; }
