/* Checks of pixels. Each runs on every screen that the bench has loaded, and fails the test at the first
 * fault. */
#pragma once

#include "client/bench.h"

/* A glyph with the size and place of the picture that the line's first glyph shows. That of a timeline is
 * smaller than the glyph. */
struct glyph picture_box(const struct line *line);

/* The scene in which that picture covers `width` by `height` pixels, with a margin around it. */
struct scene framing(const struct bench *bench, const struct screen *screen, const struct line *line,
                     double ticks, int width, int height);

/* A screen for such a scene, for the caller to free. */
struct image screen_image_new(int width, int height);

/* The first pixel at which two pictures differ by more than `tolerance`, counting along the rows, or -1. */
int first_difference(const struct image *a, const struct image *b, int tolerance);

/* The text looks as the stock shaders would draw `frame` as a still glyph in the colour `tint`: lit, fogged
 * and faded in the same way. */
void expect_tinted(struct bench *bench, const struct run *text, double ticks, const struct image *frame,
                   union pixel tint);

/* The same with no tint, and the text's own alpha. */
void expect_frame(struct bench *bench, const struct run *text, double ticks, const struct image *frame);

/* The same as expect_frame, but each channel may be off by `tolerance`. */
void expect_near(struct bench *bench, const struct run *text, double ticks, const struct image *frame,
                 int tolerance);

void expect_nothing(struct bench *bench, const struct run *text, double ticks);

/* Halfway through every `stride`th frame of this loop, a timeline shows that frame. */
void expect_loop(struct bench *bench, const struct run *text, const struct clip *clip, int loop, int stride);

/* The pack makes no difference to this glyph. */
void expect_unchanged(struct bench *bench, const struct glyph *glyph, union pixel color);

/* The text is drawn `width` units wide, to the nearest unit, and moves the pen on by that and a gap
 * of 1. */
void expect_width(struct bench *bench, const struct run *text, double width);
