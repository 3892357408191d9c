/* One release of the game with one pack loaded, as far as drawing text goes. */
#pragma once

#include "client/model/atlas.h"
#include "client/model/program.h"

#define TICKS_PER_WRAP 24000

struct client {
    struct gpu *gpu;
    const struct release *release;
    const struct pack *assets; /* the stock files, with the pack's laid over them */
    struct program programs[PASS_COUNT];
    struct font_entry *fonts;
};

/* A piece of text: the pen moves by `shift`, and then draws `glyph`, or `text` in `font`, or nothing. */
struct run {
    float shift;
    union pixel color;
    const struct glyph *glyph;
    const char *font, *text;
    const struct run *next;
};

#define LONGEST_LINE 128

/* The glyphs of some runs that have a picture, in their places. */
struct line {
    struct mark {
        const struct glyph *glyph;
        float x;
        union pixel color;
    } marks[LONGEST_LINE];
    size_t count;
    float advance;
};

/* What lies around the text. GUI text takes no notice of light or fog. */
struct surroundings {
    int block_light, sky_light; /* 0 to 15 */
    float distance;             /* from the camera; fog begins at FOG_START */
    bool cylindrical_fog;
    float modulator[4];
};

#define FOG_START 20.0F
#define FOG_END 400.0F
#define FOG_COLOR ((union pixel){{200, 180, 240, 255}})

struct scene {
    enum pass pass;
    double ticks; /* up to TICKS_PER_WRAP, which is a GameTime of exactly 1 */
    struct surroundings surroundings;
    float left, top;        /* where the pen starts and the line's top is, in pixels */
    float scale_x, scale_y; /* pixels to a GUI unit */
};

/* Loads `pack`, or nothing if it is NULL. The arena owns the result. NULL, with the cause in `diag`, if the
 * reload would fail or leave part of the pack out. */
struct client *client_open(struct arena *arena, struct gpu *gpu, const struct release *release,
                           const struct pack *pack, struct diag *diag);

/* A character that its font lacks fails the test. */
void client_lay_out(const struct client *client, const struct run *runs, struct line *line);

/* Clears `screen` to the backdrop and draws the line on it. */
void client_draw(const struct client *client, struct atlas *atlas, const struct line *line,
                 const struct scene *scene, const struct image *screen);

/* The same for several lines, each `spacing` units below the one before it. */
void client_draw_lines(const struct client *client, struct atlas *atlas, const struct line *lines,
                       size_t count, float spacing, const struct scene *scene, const struct image *screen);

/* How far below the line's top a glyph starts. */
int glyph_top(const struct glyph *glyph);

float game_time_at(double ticks);

/* The colour of the quad that the client draws behind text. */
union pixel shadow_of(union pixel color);
