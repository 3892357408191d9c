#ifndef MINECRAFT_DYNAMICTRANSFORMS_GLSL
#define MINECRAFT_DYNAMICTRANSFORMS_GLSL

layout(std140) uniform DynamicTransforms { mat4 ModelViewMat, TextureMat; vec4 ColorModulator; vec3 ModelOffset; };

#endif
