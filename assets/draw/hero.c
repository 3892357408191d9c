/* A small knight who faces right. */
#include "drawings.h"
#include "pixels.h"

/* clang-format off */
static const char *const *const body = SPRITE(
    ".RRRR....",
    "Rr.wWWWw.",
    "r.wWWwwww",
    "..wwSKSKS",
    "..gwSSSSP",
    "...ggwwg.",
    "..RccCCc.",
    ".RrccCcc.",
    "Rr.bbYbb.");
/* clang-format on */

enum legs { TOGETHER, APART, PASSING, TUCKED };
enum sword { RAISED, SLANTED, THRUST };

struct pose {
    int lift, crouch;
    enum legs legs;
    enum sword sword;
};

static const struct pose poses[4][4] = {
    {{0, 0, TOGETHER, RAISED},
     {0, 1, TOGETHER, RAISED},
     {0, 1, TOGETHER, SLANTED},
     {0, 0, TOGETHER, SLANTED}},
    {{0, 1, APART, SLANTED}, {0, 0, PASSING, RAISED}, {0, 1, APART, RAISED}, {0, 0, TOGETHER, SLANTED}},
    {{0, 2, APART, SLANTED}, {2, 0, TOGETHER, RAISED}, {4, 0, TUCKED, RAISED}, {5, 0, TUCKED, SLANTED}},
    {{0, 0, TOGETHER, RAISED}, {0, 0, APART, SLANTED}, {0, 1, APART, THRUST}, {0, 1, APART, SLANTED}},
};

void draw_hero(const struct image *canvas, float time) {
    const char *const *legs[] = {
        [TOGETHER] = SPRITE("..g..g", "..g..g", "..BB.BB"),
        [APART] = SPRITE("..g..g", ".g....g", ".BB...BB"),
        [PASSING] = SPRITE("...gg", "..Bgg", "....BB"),
        [TUCKED] = SPRITE("..g..gg", ".BB...BB"),
    };
    const char *const *swords[] = {
        [RAISED] = SPRITE("..W", "..W", "..W", "..W", "..w", ".YYY", "cSS"),
        [SLANTED] = SPRITE("", "......W", ".....Ww", "....Ww", "..YWw", "..SY", "cS"),
        [THRUST] = SPRITE("", "", "", "", "", "...Y", "cSSYWWWWW", "...Y"),
    };
    int step = step_at(time, 16);
    struct pose pose = poses[step / 4][step % 4];
    int top = 6 - pose.lift + pose.crouch;
    struct image image = image_new(24, 19);
    stamp(&image, 7, 15 - pose.lift, legs[pose.legs]);
    stamp(&image, 6, top, body);
    stamp(&image, 14, top + 1, swords[pose.sword]);
    outline(&image);
    enlarge(canvas, &image);
    image_free(&image);
}
