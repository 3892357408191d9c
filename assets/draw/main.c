/* Draws the art of the demo, the examples and the README into the repository named by its argument. */
#include "app/os/os.h"
#include "base/util/arena.h"
#include "encode.h"

#include <stdio.h>

#define DEMO "assets/demo/"
#define EXAMPLES "assets/examples/"

/* The classic recipe's grid: pixel (0,0) holds speed, frame width, frame height and tier. */
static bool encode_classic_grid(struct buffer *out, const struct film *film) {
    film->sheet.pixels[0] = (union pixel){{8, film->frames[0].width, film->frames[0].height, 3}};
    return encode_png(out, film);
}

static const struct work {
    const char *path; /* a folder, for a file a frame, if it ends in a slash */
    encoder *encode;
    int columns;
    struct take take;
} works[] = {
    {DEMO "fire.gif", encode_gif, 1, {draw_fire, 128, 128, 4, {150}}},
    {DEMO "water.gif", encode_gif, 1, {draw_water, 128, 128, 4, {250}}},
    {DEMO "lightning.gif", encode_gif, 1, {draw_lightning, 128, 128, 4, {150}}},
    {DEMO "heartbeat.gif", encode_gif, 1, {draw_heart, 128, 128, 4, {250}}},
    {DEMO "rainbow.gif", encode_gif, 1, {draw_rainbow, 128, 128, 4, {250}}},
    {DEMO "fire16.gif", encode_gif, 1, {draw_fire, 128, 128, 16, {60}}},
    {DEMO "water16.gif", encode_gif, 1, {draw_water, 128, 128, 16, {100}}},
    {DEMO "rainbow16.gif", encode_gif, 1, {draw_rainbow, 128, 128, 16, {100}}},
    {DEMO "heart16.gif", encode_gif, 1, {draw_heart, 128, 128, 16, {60}}},
    {DEMO "wizard.gif", encode_gif, 1, {draw_wizard, 128, 128, 24, {100}}},
    {DEMO "wink.gif", encode_gif, 1, {draw_wink, 128, 128, 10, WINK_DELAYS}},
    {DEMO "gg.gif", encode_gif, 1, {draw_banner, 216, 72, 16, {80}}},
    {DEMO "rocket.gif", encode_gif, 1, {draw_rocket, 72, 144, 12, {70}}},
    {DEMO "portal.gif", encode_gif, 1, {draw_portal, 120, 120, 24, {70}}},

    {EXAMPLES "formats/heart.webp", encode_webp, 1, {draw_heart, 32, 32, 8, {120}}},
    {EXAMPLES "formats/water.png", encode_apng, 1, {draw_water, 32, 32, 8, {150}}},
    {EXAMPLES "formats/smile.png", encode_png, 1, {draw_wink, 44, 44, 1, {100}}},
    {EXAMPLES "formats/rainbow.jpg", encode_jpeg, 1, {draw_rainbow, 64, 64, 1, {100}}},
    {EXAMPLES "frames/", encode_png, 1, {draw_coin, 32, 32, 12, {80}}},
    {EXAMPLES "sheets/coin_strip.png", encode_png, 8, {draw_coin, 32, 32, 8, {100}}},
    {EXAMPLES "sheets/fire_strip.png", encode_png, 1, {draw_fire, 32, 32, 8, {100}}},
    {EXAMPLES "sheets/rocket_cells.png", encode_png, 4, {draw_rocket, 24, 48, 8, {100}}},
    {EXAMPLES "sheets/classic_grid.png", encode_classic_grid, 4, {draw_wizard, 64, 64, 16, {150}}},
    {EXAMPLES "sheets/classic_legacy.png", encode_png, 2, {draw_lightning, 48, 48, 4, {500}}},
    {EXAMPLES "states/hero.png", encode_png, 4, {draw_hero, 48, 38, 16, {100}}},
    {EXAMPLES "glob/coin.gif", encode_gif, 1, {draw_coin, 44, 44, 8, {100}}},
    {EXAMPLES "glob/flame.gif", encode_gif, 1, {draw_fire, 44, 44, 8, {100}}},
    {EXAMPLES "glob/zap.gif", encode_gif, 1, {draw_lightning, 44, 44, 4, {150}}},

    {"docs/images/demo.gif", encode_backed_gif, 1, {draw_showcase, 760, 150, 30, {80}}},
};

static bool save(const char *path, encoder *encode, const struct film *film) {
    struct buffer contents = {0};
    const char *problem = "the picture could not be encoded";
    if (encode(&contents, film)) {
        struct host host = os_host();
        int error = folder_make_for(&host, path);
        error = error ? error : file_write(&host, path, buffer_bytes(&contents), WRITE_ATOMIC);
        problem = error ? file_problem(error) : NULL;
    }
    if (problem)
        fprintf(stderr, "%s: error: %s\n", path, problem);
    buffer_free(&contents);
    return !problem;
}

static bool make(const char *root, const struct work *work) {
    struct arena arena = {0};
    struct film film = film_shoot(&work->take, work->columns);
    const char *path = arena_format(&arena, "%s/%s", root, work->path);
    bool saved = true;
    if (text_ends_with(path, "/")) {
        for (int i = 0; saved && i < film.count; i++)
            saved = save(arena_format(&arena, "%s%d.png", path, i + 1), work->encode,
                         &(struct film){.sheet = film.frames[i]});
    } else {
        saved = save(path, work->encode, &film);
    }
    image_free(&film.sheet);
    arena_free(&arena);
    return saved;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: draw REPOSITORY\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < COUNT_OF(works); i++)
        if (!make(argv[1], &works[i]))
            return 1;
    return 0;
}
