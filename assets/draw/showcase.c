/* The README's header: a row of emoji on a chat panel, each above its keyword. */
#include "base/util/memory.h"
#include "drawings.h"
#include "paint.h"
#include "pixels.h"

#include <string.h>

enum { EMOJI = 96, SLOT = 104, MARGIN = 16, LETTER_ROWS = 8 };

/* Only the letters that the keywords need, each followed by a space. */
static const char letters[] = ":abdefhiklnoprtwz";
static const char *const font[LETTER_ROWS] = {
    ". .... #... ...# .... .## #... # #... #. .... .... .... ... #.. ..... .... ",
    ". .... #... ...# .... #.. #... . #... #. .... .... .... ... #.. ..... .... ",
    ". .##. ###. .### .##. ### ###. # #..# #. ###. .##. ###. #.# ### #...# #### ",
    "# ...# #..# #..# #..# #.. #..# # #.#. #. #..# #..# #..# ##. #.. #...# ...# ",
    ". .### #..# #..# #### #.. #..# # ##.. #. #..# #..# #..# #.. #.. #.#.# .##. ",
    ". #..# #..# #..# #... #.. #..# # #.#. #. #..# #..# #..# #.. #.. #.#.# #... ",
    "# .### ###. .### .### #.. #..# # #..# .# #..# .##. ###. #.. .## .#.#. #### ",
    ". .... .... .... .... ... .... . .... .. .... .... #... ... ... ..... .... ",
};

static const struct exhibit {
    const char *keyword;
    drawing *draw;
    int loops;
} exhibits[] = {
    {":fire:", draw_fire, 2},     {":water:", draw_water, 1},     {":heartbeat:", draw_heart, 2},
    {":wizard:", draw_wizard, 1}, {":rainbow:", draw_rainbow, 1}, {":wink:", draw_wink, 1},
    {":portal:", draw_portal, 1},
};

/* Returns the x after the text's last column. */
static int write_text(const struct image *image, int x, int y, const char *text) {
    for (; *text; text++) {
        size_t column = 0;
        for (const char *letter = letters; *letter && *letter != *text; letter++)
            column += strcspn(font[0] + column, " ") + 1;
        for (; font[0][column] > ' '; column++, x++)
            for (int row = 0; row < LETTER_ROWS; row++)
                if (font[row][column] == '#')
                    plot(image, x, y + row, *text == ':' ? 'g' : 'w');
        x++;
    }
    return x - 1;
}

static void panel(struct color *color, struct point p, float time) {
    (void)time;
    struct point corner = point(fmaxf(fabsf(p.x) - (760 / 150.0f - 0.2f), 0), fmaxf(fabsf(p.y) - 0.8f, 0));
    float distance = circle(corner, 0, 0, 0.2f);
    fill(color, distance, rgb(0x3c4160));
    fill(color, distance + 0.025f, rgb(p.y < 0.56f ? 0x262a40 : 0x181b2b));
}

void draw_showcase(const struct image *canvas, float time) {
    paint(canvas, panel, time);
    struct image labels = image_new(canvas->width / 2, canvas->height / 2);
    for (int i = 0; i < (int)COUNT_OF(exhibits); i++) {
        const struct exhibit *exhibit = &exhibits[i];
        int middle = MARGIN + i * SLOT + SLOT / 2;
        struct image place = image_view(canvas, (struct rect){middle - EMOJI / 2, 12, EMOJI, EMOJI});
        exhibit->draw(&place, fraction(time * exhibit->loops));
        /* Written above the picture first, which only measures it. */
        int width = write_text(&labels, 0, -LETTER_ROWS, exhibit->keyword);
        write_text(&labels, (middle - width) / 2, 62, exhibit->keyword);
    }
    enlarge(canvas, &labels);
    image_free(&labels);
}
