/* A wizard raises his staff, gathers light in its orb and lets it burst. */
#include "drawings.h"
#include "pixels.h"
#include "shapes.h"

enum { SIDE = 32, STEPS = 24, GATHER = 5, BURST = 13, FADED = 21, STAFF_X = 25 };

/* clang-format off */
static const char *const *const hat = SPRITE(
    ".....LLHH...........",
    "...LLHHHHH..........",
    "..LHhhLHHHH.........",
    ".YYh..LHHHHh........",
    ".Yy...LHHHYHh.......",
    ".....LLHHYWYh.......",
    ".....LHHHHYHHh......",
    "....LLHHHHHHHhh.....",
    "....YYYYYYYYYyyy....",
    ".LLLLLHHHHHHHHHHHhh.",
    "LHHHHHHHHHHHHHHhhhhh");

static const char *const *const head = SPRITE(
    "wwssssssssssww",
    "wWSSSSSSSSSSWw",
    "wWSSSSSSSSSSWw",
    "wWPPSSssSSPPWw",
    "wWWWWWssWWWWWw",
    ".wWWWwwwwWWWw.",
    ".wWWWWWWWWWWw.",
    "..wWWWWWWWWw..",
    "...wWWWWWWw...",
    "....wWWWWw....",
    ".....wWWw.....",
    "......Ww......");

static const char *const *const robe = SPRITE(
    "..LHHHHHHHHHHHHh..",
    ".LHHHHHHHHHHHHHh..",
    "LHHHHHHHHHHHHHHh..",
    "LHHhHHHHHHHHHHHh..",
    "YYYhHHHHHHHHHHhh..",
    ".SShHHHHHHHHHHhh..",
    "..hLHHHHHHHHHHhh..",
    "..LHHHHHHHHHHHhhh.",
    ".LHHHHHHHHHHHHhhh.",
    ".YYYYYYYYYYYYYyyy.",
    "....BBb....BBb....");

static const char *const *const flash = SPRITE(
    "......Y......",
    "......Y......",
    "..M..YWY..M..",
    "...Y.YWY.Y...",
    "....YWWWY....",
    "..YYWWWWWYY..",
    "YYWWWWWWWWWYY",
    "..YYWWWWWYY..",
    "....YWWWY....",
    "...Y.YWY.Y...",
    "..M..YWY..M..",
    "......Y......",
    "......Y......");
/* clang-format on */

static void figure(const struct image *image, int step) {
    bool cheering = step >= BURST && step < FADED - 1;
    bool eyes_shut = (step >= GATHER + 2 && step < BURST) || step == 2;
    int nod = step >= GATHER + 2 && step < BURST;
    stamp(image, 2, 20, robe);
    stamp(image, 4, 15 + nod, head);
    for (int x = 8; x <= 13; x += 5) {
        if (eyes_shut)
            stamp(image, x - (x == 8), 17 + nod, SPRITE("KK"));
        else
            stamp(image, x, 16, SPRITE("K", "K"));
    }
    if (cheering)
        stamp(image, 10, 20, SPRITE("rr", "PP"));
    /* The blast lifts the hat off his head. */
    int hat_lift = step == BURST + 1 || step == BURST + 2 ? 2 : step == BURST || step == BURST + 3;
    stamp(image, 5, 13, SPRITE("..SSSSSSSS..", "wSSSSSSSSSSw"));
    stamp(image, 1, 4 + nod - hat_lift, hat);
}

static void staff(const struct image *image, int orb_y, bool bright) {
    int hand_y = orb_y + 10;
    for (int x = 18; x < STAFF_X - 1; x++) {
        int y = 21 + (hand_y - 22) * (x - 17) / (STAFF_X - 19);
        stamp(image, x, y, x == STAFF_X - 2 ? SPRITE("Y", "Y", "Y", "y") : SPRITE("L", "H", "H", "h"));
    }
    for (int y = orb_y + 3; y < orb_y + 19; y++)
        plot(image, STAFF_X, y, y % 4 ? 'B' : 'b');
    stamp(image, STAFF_X - 1, hand_y, SPRITE("SSS", "SSs"));
    stamp(image, STAFF_X - 2, orb_y + 2, SPRITE("Y...y", ".YYy."));
    stamp(image, STAFF_X - 2, orb_y - 2,
          bright ? SPRITE(".CCC.", "CWWWC", "CWWWC", "CWWWC", ".CCC.")
                 : SPRITE(".ccc.", "cWCCc", "cCCCc", "cCCcc", ".ccc."));
}

/* Motes on a circle around the orb. */
static void motes(const struct image *image, int orb_y, float radius, float turns, int count, bool large) {
    for (int i = 0; i < count; i++) {
        float angle = turns + (float)i / count;
        int x = STAFF_X + lroundf(fminf(radius * wave(angle + 0.25f), 5)),
            y = orb_y + lroundf(radius * wave(angle));
        char ink = "YMc"[i % 3];
        const char tip[] = {'.', ink, 0}, middle[] = {ink, 'W', ink, 0};
        if (large)
            stamp(image, x - 1, y - 1, SPRITE(tip, middle, tip));
        else
            plot(image, x, y, ink);
    }
}

void draw_wizard(const struct image *canvas, float time) {
    int step = step_at(time, STEPS);
    int orb_y = 12 - lroundf(4 * ease(GATHER - 3, GATHER + 2, step) * ease(STEPS, FADED - 3, step));
    struct image image = image_new(SIDE, SIDE);
    figure(&image, step);
    staff(&image, orb_y, step >= GATHER + 4 && step < BURST + 4);
    outline(&image);
    if (step >= GATHER && step < BURST)
        motes(&image, orb_y, 6.5f - 0.4f * (step - GATHER), 0.08f * step, 3, step > GATHER);
    if (step == BURST || step == BURST + 1)
        stamp(&image, STAFF_X - 6, orb_y - 6, flash);
    if (step > BURST && step < FADED)
        motes(&image, orb_y + (step - BURST) / 3, 4.6f + 0.6f * (step - BURST), 0.04f, 9, step < FADED - 2);
    enlarge(canvas, &image);
    image_free(&image);
}
