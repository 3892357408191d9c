/* What every writer of a pack's files is given, and the names that they share. */
#pragma once

#include "base/util/fileset.h"
#include "game/patch/patch.h"
#include "game/releases/resource_path.h"
#include "pack/lock/lock.h"
#include "picture/sheet/sheet.h"

#define DEFAULT_FONT "minecraft:default"

/* The keys of server.properties that send the zip to players. */
#define PROPERTY_URL "resource-pack"
#define PROPERTY_SHA1 "resource-pack-sha1"

struct emoji {
    const struct animation_spec *spec;
    const struct sheet *sheet;
    const struct characters *characters;
    /* The whole picture in one glyph, where old text or a plugin needs it; else NULL. */
    const struct sheet *one_page;
};

struct pack {
    const struct pack_spec *spec;
    const struct emoji *emoji;
    size_t count;
    struct bytes icon;         /* a PNG; empty for none */
    struct fileset base;       /* empty for none */
    struct patch patch;        /* for the base's text shaders, if it has any */
    struct strings base_notes; /* what was done with the base, in whole sentences */
    struct fileset config;     /* CraftEngine's, which several outputs hold; only outputs_write sets it */
    const char *sha1;          /* of the zip, once outputs_write has made it */
};

/* False if every emoji is a sprite. */
bool pack_needs_shaders(const struct pack *pack);

/* Whether clients that are newer than the shaders get other textures. Only legacy and grid sheets need that,
 * as they show all their frames at once without the shader. */
bool pack_has_stills_overlay(const struct pack *pack);

/* What its emoji take of a player's video memory once all have shown. Old text is left out. */
size_t pack_atlas_bytes(const struct pack *pack);

/* Where its zip is hosted, or NULL. It needs `sha1`. */
const char *pack_url(struct arena *arena, const struct pack *pack);

/* Refuses two emoji whose pictures would have one name, as `image` can bring about. */
bool pack_check_images(const struct pack *pack, struct diag *diag);

/* What a plugin asks a player for before the animation's keyword works. */
typedef const char *permission_of(struct arena *arena, const struct animation_spec *spec);

/* Adds each permission that a keyword needs, once, in the manifest's order. Without `translate` they are the
 * entries' own. */
void pack_list_permissions(const struct pack *pack, permission_of *translate, struct strings *permissions);

bool emoji_is_sprite(const struct emoji *emoji);

int emoji_ascent(const struct emoji *emoji);

/* Whether some old text shows the one-page version of an emoji that has several glyphs. */
bool emoji_has_old_text(const struct emoji *emoji);

/* Whether one of its old strings starts with that character. */
bool emoji_starts_with(const struct emoji *emoji, const struct old_character *old);

/* An emoji's pictures are its sheet's glyphs, then its one-page version if old text shows that. */
int emoji_picture_count(const struct emoji *emoji);
const struct sheet_glyph *emoji_picture(const struct emoji *emoji, int page);

/* The strings below belong to the arena. `page` numbers the pictures, from 0. */

/* The id of a picture and the stem of its file: wizard_gif, then wizard_gif_2. */
const char *emoji_image(struct arena *arena, const struct emoji *emoji, int page);

/* A picture's file below a textures folder: font/anim/wizard_gif.png. */
const char *emoji_file(struct arena *arena, const struct emoji *emoji, int page);

/* The same file from the root of a pack. */
const char *emoji_texture(struct arena *arena, const char *namespace, const struct emoji *emoji, int page);

/* A sprite's animated texture below a textures folder: gui/sprites/anim/wizard_gif.png. */
const char *emoji_sprite_file(struct arena *arena, const struct emoji *emoji);

/* Its id in the gui atlas: minecraft:anim/wizard_gif. */
const char *emoji_sprite_id(struct arena *arena, const char *namespace, const struct emoji *emoji);

/* The marker colour, such as #fd1400; NULL for a timeline or a sprite. */
const char *emoji_color(struct arena *arena, const struct emoji *emoji);

/* The whole string that draws it; for a sprite, its first frame. */
const char *emoji_text(struct arena *arena, const struct emoji *emoji);

const char *character_text(struct arena *arena, uint32_t character);
