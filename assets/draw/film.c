#include "film.h"

struct film film_shoot(const struct take *take, int columns) {
    struct film film = {.count = take->count};
    film.sheet = image_new(take->width * columns, take->height * (take->count / columns));
    int loop = 0, elapsed = 0;
    for (int i = 0; i < film.count; i++) {
        film.delays[i] = take->delays[i] || i == 0 ? take->delays[i] : film.delays[i - 1];
        loop += film.delays[i];
    }
    for (int i = 0; i < film.count; i++) {
        struct rect cell = {i % columns * take->width, i / columns * take->height, take->width, take->height};
        film.frames[i] = image_view(&film.sheet, cell);
        take->draw(&film.frames[i], (float)elapsed / loop);
        elapsed += film.delays[i];
    }
    return film;
}
