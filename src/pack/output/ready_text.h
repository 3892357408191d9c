/* Text that draws an emoji, ready for a command or a plugin. Strings belong to the arena. */
#pragma once

#include "pack/output/outputs.h"

#define CHAT_BOX_LENGTH 256

/* A text component, as a new reference. Releases before 1.21.4 pass over its `shadow_color`; a sprite's needs
 * 1.21.9. */
json_t *ready_component(const struct pack *pack, const struct emoji *emoji);

/* A command that is valid with JSON and, from 1.21.5, with SNBT. It is all ASCII. */
const char *ready_tellraw(struct arena *arena, const struct pack *pack, const struct emoji *emoji);

/* MiniMessage with no tag that the servers which can show the emoji would print as text. */
const char *ready_minimessage(struct arena *arena, const struct pack *pack, const struct emoji *emoji);

/* MiniMessage that draws `glyphs` in the emoji's colour; for a sprite, the sprite in place of them. */
const char *ready_styled(struct arena *arena, const struct pack *pack, const struct emoji *emoji,
                         const char *glyphs);

/* The MiniMessage with no shadow. The tag came in Adventure 4.18, which Paper has from 1.21.4. */
const char *ready_without_shadow(struct arena *arena, const char *minimessage);

/* For an emoji that nobody types. */
struct paste {
    const char *display;    /* for a tab list or a hologram */
    const char *with_codes; /* for DecentHolograms, where `display` is MiniMessage; else NULL */
    const char *prefix;     /* a command that sets it as a prefix; NULL if that is too long for LuckPerms */
    const char *luckperms;  /* where `prefix` is the game's own command, that of LuckPerms; else NULL */
};

/* In a plugin's own syntax, or for a server with none if `plugin` is NULL. */
struct paste ready_paste(struct arena *arena, const struct output *plugin, const struct pack *pack,
                         const struct emoji *emoji);
