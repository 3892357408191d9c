/* How each effect moves a picture, and for how long. */
#pragma once

#include <stdbool.h>

/* What is moved. Lengths are in texels. */
struct figure {
    double width, height; /* of what shows */
    /* Text, a banner, or art at one texel to a unit. It is never turned or enlarged, which would blur it, and
     * it moves by whole texels. */
    bool is_flat;
    int sway, lift; /* of a flat one: how far it shakes, and how high it bounces */
};

/* Scaled and then turned about its middle, and then shifted. */
struct pose {
    double scale_x, scale_y;
    double sine, cosine; /* of the turn, which is clockwise */
    double x, y;
    double darkness; /* from 0 to 1, as it faces away from the light */
};

/* How many frames the effects take until all are back at their start. */
int effect_frames(unsigned effects, bool is_flat);

/* How far through its own cycle an effect is at a frame, from 0 to 1. */
double effect_phase(int effect, bool is_flat, int frame);

/* For an angle in whole turns. libm's differs from platform to platform. */
double effect_sine(double turns);

/* The pose of a letter, which lies `along` the figure from 0 to 1. A picture is one letter, at 0. */
struct pose effect_pose(unsigned effects, const struct figure *figure, int frame, double along);
