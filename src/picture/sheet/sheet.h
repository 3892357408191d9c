/* Turns an animation's frames into the PNG files of its sheet. */
#pragma once

#include "base/util/limits.h"
#include "picture/clip/options.h"
#include "picture/codec/reader.h"

/* Only numbers and no padding: the cache stores it as it is. */
struct sheet_facts {
    int64_t loop_us; /* as played */
    int64_t source_loop_us;
    int source_width, source_height, source_frames;
    int listed_frames;             /* in the playlist, with repeats */
    int steps;                     /* that a control colour can hold */
    int frames;                    /* stored; a frame that is cut into tiles counts once */
    int dropped_frames;            /* of the source, that the playlist asks for and the sheet does not hold */
    int dropped_steps;             /* of a timeline, that show another frame than their own */
    int frame_width, frame_height; /* in texels, of all tiles together */
    int pages;                     /* the glyphs, of all tiles together: 1 to MAX_PAGES */
    int tiles;                     /* at least 1 */
    int height;                    /* of every glyph, in GUI units; also for `height: source` */
    int speed, tier;               /* of a grid */
    int full_height;               /* of a timeline's frames, had they not shrunk */
    int pages_for_frames;          /* that would drop nothing; 0 if none would */
    int pages_for_height;          /* that would drop nothing at `size: full_height`; 0 if none would */
};

/* One character's picture. A sheet's glyphs come tile by tile, from the left. The pages of one tile have one
 * size and lie on top of each other, and one of them shows at a time. */
struct sheet_glyph {
    int tile, page;    /* from 0; the page counts within its tile */
    int width, height; /* of the PNG */
    int advance;       /* how far the client moves the pen for it, in GUI units */
    /* How far the text must move the pen before it: 0 for the first glyph, -1 for the first of a further
     * tile, and minus the advance for a further page. */
    int shift;
    struct buffer png;
    /* For clients without our shader, with the same advance: the tile's part of the first frame, or a blank
     * for a further page. Empty for a sprite, whose `png` needs no shader. */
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

/* Appends a page with no files yet, which starts a new tile if `page` is 0. `facts.height` must be set. The
 * result is valid until the next call. */
struct sheet_glyph *sheet_add_glyph(struct sheet *sheet, int page, int width, int height);

/* Notes that the frame shows from this moment on, unless it shows already. */
void sheet_add_change(struct sheet *sheet, struct sheet_change change);

/* Whether a loop plays so much faster or slower than meant that it calls for a warning. */
bool sheet_is_off_pace(int64_t played_us, int64_t meant_us);

/* Of all its files. */
size_t sheet_bytes(const struct sheet *sheet);

/* How far the client moves the pen for a picture that is inked to its last column. */
int glyph_advance(int picture_width, int picture_height, int glyph_height);

/* A copy of a finished sheet that shares its files. Free both, from one thread. */
struct sheet sheet_share(struct sheet *sheet);

void sheet_free(struct sheet *sheet);
