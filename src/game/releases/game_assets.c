#include "game/releases/game_assets.h"

#include "base/util/memory.h"
#include "base/util/text.h"

#include <string.h>

#define GAME_FOLDER "assets/minecraft/"

static const char *const certain[] = {
    "font/default.json",
    "font/uniform.json",
    "font/alt.json",
    "font/illageralt.json",
    "font/include/default.json",
    "font/include/space.json",
    "font/include/unifont.json",
    "textures/font/accented.png",
    "textures/font/ascii.png",
    "textures/font/ascii_sga.png",
    "textures/font/asciillager.png",
    "textures/font/nonlatin_european.png",
};

/* How the paths of its other files start. It keeps only a few directly in gui/, where packs put their menus.
 */
static const char *const likely[] = {
    "font/include/unifont",
    "textures/block/",
    "textures/colormap/",
    "textures/effect/",
    "textures/entity/",
    "textures/environment/",
    "textures/item/",
    "textures/map/",
    "textures/misc/",
    "textures/mob_effect/",
    "textures/models/armor/",
    "textures/painting/",
    "textures/particle/",
    "textures/trims/",
    "textures/gui/advancements/",
    "textures/gui/container/",
    "textures/gui/hanging_signs/",
    "textures/gui/presets/",
    "textures/gui/realms/",
    "textures/gui/signs/",
    "textures/gui/sprites/",
    "textures/gui/title/",
    "textures/gui/bars.png",
    "textures/gui/book.png",
    "textures/gui/demo_background.png",
    "textures/gui/icons.png",
    "textures/gui/menu_background.png",
    "textures/gui/options_background.png",
    "textures/gui/recipe_book.png",
    "textures/gui/toasts.png",
    "textures/gui/widgets.png",
};

enum game_has game_has_asset(const char *path) {
    if (!text_starts_with(path, GAME_FOLDER))
        return GAME_LACKS;
    for (size_t i = 0; i < COUNT_OF(certain); i++)
        if (text_equal(path + strlen(GAME_FOLDER), certain[i]))
            return GAME_HAS;
    for (size_t i = 0; i < COUNT_OF(likely); i++)
        if (text_starts_with(path + strlen(GAME_FOLDER), likely[i]))
            return GAME_MAY_HAVE;
    return GAME_LACKS;
}
