/* Everything that can be drawn. Each paints over the canvas, at `time` from 0 up to 1, and loops. */
#pragma once

#include "base/util/image.h"

typedef void drawing(const struct image *canvas, float time);

/* elements.c; square. */
drawing draw_fire, draw_water, draw_lightning, draw_rainbow;

/* reactions.c; square, but for the banner, which is 3:1. */
drawing draw_heart, draw_wink, draw_banner;

/* The face holds still for long, so it is drawn only at these intervals, in ms. */
#define WINK_DELAYS                                                                                          \
    { 1200, 40, 80, 40, 640, 50, 50, 700, 100, 100 }

/* objects.c; square, but for the rocket, which is 1:2. */
drawing draw_rocket, draw_portal, draw_coin;

/* wizard.c; square, a multiple of 32 pixels, in 24 steps. */
drawing draw_wizard;

/* hero.c; a multiple of 24x19 pixels, in 16 steps: four each to stand, walk, jump and strike. */
drawing draw_hero;

/* showcase.c; 760x150. */
drawing draw_showcase;
