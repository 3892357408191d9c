/* What to read, what to take of it, and how to store it: all that decides a sheet's pixels. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum mode { MODE_LEGACY, MODE_GRID, MODE_TIMELINE, MODE_SPRITE };
enum fit { FIT_CONTAIN, FIT_STRETCH, FIT_COVER };
enum filter { FILTER_AUTO, FILTER_LANCZOS, FILTER_NEAREST };
enum play { PLAY_FORWARD, PLAY_REVERSE, PLAY_PINGPONG };
enum flip { FLIP_NONE = 0, FLIP_HORIZONTAL = 1, FLIP_VERTICAL = 2, FLIP_BOTH = 3 };
enum trim { TRIM_NONE, TRIM_ALL, TRIM_AUTO };
enum source_kind { SOURCE_GIF, SOURCE_FRAMES, SOURCE_SHEET, SOURCE_TEXT };
enum effect_kind { EFFECT_SHINE, EFFECT_RAINBOW, EFFECT_PULSE, EFFECT_BOUNCE, EFFECT_SHAKE, EFFECT_SPIN };

#define LAST_LEGACY_CODE 5
#define LARGEST_GRID_CELL 255 /* its size must fit a byte of pixel (0,0) */
#define LARGEST_HEIGHT 1024
#define SPEED_AUTO (-1)
#define TEXT_LABEL "text: " /* lock files hold it */
#define PAGES_AUTO (-1)
#define HEIGHT_SOURCE (-1)
#define BACKGROUND_AUTO (-1)
#define BACKGROUND_COLOUR 0x1000000 /* with 0xRRGGBB in the low bits */
#define BACKGROUND_WHITE (BACKGROUND_COLOUR | 0xFFFFFF)

/* How to cut a sheet. Zero means not given, and so does a `row` of -1. */
struct cut_spec {
    int columns, rows;
    int cell_width, cell_height;
    int gap, margin; /* texels between the cells, and around them */
    int row, count;
    bool legacy; /* 2x2 unless something else says otherwise */
};

/* What SOURCE_TEXT draws. Each colour is a BACKGROUND_COLOUR, and several make a gradient. */
struct tag_spec {
    const char *text;
    const uint32_t *ink, *plate;   /* a plate of the one colour 0 is no plate */
    size_t ink_count, plate_count; /* 0 to have one chosen */
    const char *typeface_path;     /* NULL for packgen's own letters */
    int height;                    /* in units, at which it will show; 0 for its own */
};

struct source_spec {
    enum source_kind kind;
    const char *label; /* one path or pattern, relative to the manifest; or TEXT_LABEL and the text */
    const char *const
        *paths; /* as the process opens them; several only for SOURCE_FRAMES, and none for a text */
    size_t path_count;
    bool by_pattern;         /* it is one file of a pattern that gives an emoji a file */
    const char *mcmeta_path; /* the .mcmeta beside the file, or else a sheet's .json; NULL for none */
    struct cut_spec cut;
    struct tag_spec tag;
};

/* What to take of the source. All zero takes it as it is. */
struct edit_spec {
    const uint32_t *order; /* frame numbers, with ranges spelled out; none means all */
    size_t order_count;
    const uint32_t *delays_us; /* none for the source's, one for all frames, or one a frame; 0 is a still */
    size_t delay_count;
    enum play play;
    uint32_t start_us, end_us; /* an end of 0 is the source's; any other is after the start */
    uint32_t shortest_us;      /* the delay of `max_fps`; 0 for no limit */
    int background;            /* 0 to keep it, BACKGROUND_AUTO, or a BACKGROUND_COLOUR */
    enum trim trim;
    unsigned effects; /* a bit for each enum effect_kind */
};

/* Everything else that decides a sheet's pixels. */
struct sheet_spec {
    enum mode mode;
    int g;           /* 0 for a timeline or a sprite */
    int speed, tier; /* 0 if not given */
    int size;        /* 0 if not given */
    enum fit fit;
    enum filter filter;
    enum flip flip;
    int pages;  /* at most this many, or PAGES_AUTO */
    int colors; /* 0 for lossless */
    int height; /* or HEIGHT_SOURCE */
};
