/* Picks out of a CraftEngine setup the animations that were made by the classic recipe. */
#pragma once

#include "project/import/craftengine_folder.h"

struct classic_animation {
    const struct config_entry *image_entry;
    const struct config_entry *emoji_entry; /* NULL if nobody types it */
    struct config_image image;              /* with its height, ascent and any cached character filled in */
    struct config_emoji emoji;
    int g;
    bool shares_image; /* with an earlier animation, which keeps the image's id and character */
    const char *sheet_path;
    struct bytes sheet;
};

/* Starts zeroed. All but `items` belongs to the setup. */
struct classic_animations {
    struct classic_animation *items;
    size_t count;
    struct strmap images; /* the ids of their images */
};

/* An image counts if some text draws it in a marker colour, or if its pixel (0,0) says that it is a grid.
 * Warns of each one that cannot be carried over. */
void classic_find(struct setup *setup, struct classic_animations *found, struct diag *diag);

/* The image that a template's or a variable's MiniMessage draws, or NULL. */
const struct config_entry *classic_image_in(struct setup *setup, const char *text);

void classic_free(struct classic_animations *found);
