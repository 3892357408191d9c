/* Turns an animation's frames into the PNG files of its sheet. */
#pragma once

#include "base/util/limits.h"
#include "picture/clip/options.h"
#include "picture/codec/reader.h"
#include "picture/sheet/glyph_shape.h"

/* Only numbers and no padding: the cache stores it as it is. */
struct sheet_facts {
    int64_t loop_us; /* as played */
    int64_t source_loop_us;
    int source_width, source_height, source_frames;
    int listed_frames;             /* in the playlist, with repeats */
    int steps;                     /* that a control colour can hold */
    int frames;                    /* stored */
    int dropped_frames;            /* of the source, that the playlist asks for and the sheet does not hold */
    int dropped_steps;             /* of a timeline, that show another frame than their own */
    int frame_width, frame_height; /* in pixels */
    int pages;                     /* the glyphs: 1 to MAX_PAGES */
    int still_width, still_height; /* of a timeline: in texels, at the top left of its last glyph */
    int height;                    /* of the picture, in GUI units; also for `height: source` */
    int speed, tier;               /* of a grid */
    int full_height;               /* of a timeline's frames, had they not shrunk */
};

/* One character's picture. The pages of a sheet lie on top of each other, as the text takes the pen back by
 * the advance of each but the last. */
struct sheet_glyph {
    int width, height;   /* of the PNG */
    int provider_height; /* in GUI units, for the font; a timeline's glyph is larger than its picture */
    int advance;         /* how far the client moves the pen for it, in GUI units */
    struct buffer png;
    /* Of a legacy or grid sheet: its first frame, with the same advance, for clients without our shader. */
    struct buffer still;
};

/* A moment at which players get another picture. Only numbers and no padding, like the facts. */
struct sheet_change {
    int step;     /* what a control colour holds; of a sprite, the cell of its texture */
    int frame;    /* of the source, from 0 */
    double start; /* in the loop, from 0 to 1 */
};

struct sheet {
    struct sheet_facts facts;
    /* `facts.pages` of them. A sprite has one, its first frame, for older clients. */
    struct sheet_glyph *glyphs;
    struct buffer sprite, sprite_mcmeta; /* the animated texture of `mode: sprite`; else empty */
    struct sheet_change *changes;        /* in order; the first starts at 0 */
    size_t change_count;
    int *sharers; /* how many copies sheet_share has made that are not freed yet; NULL for none */
};

/* Errors go to the reader's diag; those that a key can mend carry that key. After one, the sheet is empty. */
bool sheet_make(struct sheet *sheet, struct reader *reader, const struct sheet_spec *spec,
                const struct edit_spec *edit);

/* The settings for the best version of an animation that is one glyph. It may shrink and drop frames.
 * `height` is that of the whole version. */
struct sheet_spec sheet_spec_for_one_page(const struct sheet_spec *spec, int height);

/* How far the whole string of glyphs and shifts moves the pen. */
int sheet_advance(const struct sheet *sheet);

/* How far the text must move the pen before a page but the first. */
static inline int sheet_shift(const struct sheet *sheet, int page) {
    return -sheet->glyphs[page - 1].advance;
}

/* The longest shift back that each page but the last can make up for. */
int sheet_longest_shift(const struct sheet *sheet);

/* Gives each page but the last the advance that the shift after it takes back, as nearly as its texels allow.
 * Sheets that shared its files keep them. */
void sheet_suit_shifts(struct sheet *sheet, const int *shifts);

/* Appends a glyph with no files yet, that is inked to its last column. Valid until the next call. */
struct sheet_glyph *sheet_add_glyph(struct sheet *sheet, int width, int height, int provider_height);

/* What shows without the shader, as a new image of the picture's shape. No pixels if the files are damaged.
 */
struct image sheet_still(const struct sheet *sheet);

/* Notes that the frame shows from this moment on, unless it shows already. */
void sheet_add_change(struct sheet *sheet, struct sheet_change change);

/* Whether a loop plays so much faster or slower than meant that it calls for a warning. */
bool sheet_is_off_pace(int64_t played_us, int64_t meant_us);

/* Of all its files. */
size_t sheet_bytes(const struct sheet *sheet);

/* What its glyphs, or its sprite, take of a player's video memory. */
size_t sheet_atlas_bytes(const struct sheet *sheet);

/* A copy of a finished sheet that shares its files. Free both, from one thread. */
struct sheet sheet_share(struct sheet *sheet);

void sheet_free(struct sheet *sheet);
