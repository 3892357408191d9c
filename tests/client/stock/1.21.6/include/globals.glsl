#version 150

layout(std140) uniform Globals {
    vec2 ScreenSize;
    float GlintAlpha, GameTime;
    int MenuBlurRadius;
};
