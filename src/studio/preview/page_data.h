/* What the preview and the studio's page are told of a build. src/studio/requests/requests.md gives the
 * shapes. Results are new references. */
#pragma once

#include "pack/output/pack.h"

/* Gives each PNG its URL. */
struct addresser {
    json_t *(*address)(void *context, struct bytes png);
    void *context;
};

/* An `Animation`, without `yaml` and `note`. `warnings` are its `Problem`s so far, or NULL. */
json_t *page_data_animation(const struct pack *pack, const struct emoji *emoji, const json_t *warnings,
                            bool has_background, struct addresser addresser);

/* The PNG that one of its `pages` stands for. */
struct bytes page_data_page(const struct pack *pack, const struct emoji *emoji, int page);

/* A `Problem`. Its message leaves out line numbers, which a page does not show, and the name or the source of
 * `spec`, which may be NULL. */
json_t *page_data_problem(const struct diagnostic *item, const struct animation_spec *spec);

/* Whether a message is about an animation's picture rather than one of its keys. */
bool page_data_is_of_picture(const struct diagnostic *item, const struct animation_spec *spec);

/* The GLSL that the pack ships, and the player's two stages around it. */
json_t *page_data_shaders(void);
