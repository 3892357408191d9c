/* What the plugins' configs have in common. Strings belong to the arena. */
#pragma once

#include "pack/output/pack.h"

#define ZERO_WIDTH "\u200C" /* the game's font draws it as nothing */

#define LAST_16_BIT_CHARACTER 0xFFFF

/* One picture under one character. */
struct config_glyph {
    const struct emoji *emoji;
    int page;
    const char *key;
    const char *font;
    uint32_t character; /* 0 to let the plugin choose */
    bool is_typed;      /* the emoji's keywords stand for it */
};

/* A glyph that is in use. Its key is the emoji's id, or for a further one like banner_part_2. */
struct config_glyph glyph_config_page(struct arena *arena, const struct emoji *emoji, int page);

/* The glyphs in use. If the emoji needs a permission, then also each character that shows its picture in old
 * text: a plugin stops players from pasting only the characters that it knows. */
struct config_glyph *glyph_config_list(struct arena *arena, const struct emoji *emoji, size_t *count);

/* Adds each glyph of that list, for a plugin that holds a character in 16 bits. */
void glyph_config_add_all(struct buffer *config, const char *template, const struct emoji *emoji,
                          const char *texture_prefix);

/* Warns if such a plugin cannot hold a character of that list. `title` names the plugin. */
void glyph_config_check_characters(const struct emoji *emoji, const char *title, struct diag *diag);

/* Refuses an emoji whose id is the key of another's glyph, such as banner_part_2. */
bool glyph_config_check_keys(const struct pack *pack, struct diag *diag);

/* Fills a plugin's YAML template. Every slot comes quoted: key, char, font, height, ascent, texture,
 * keywords, permission ("" if open to all), typed (whether it has a keyword) and completed. `texture_prefix`
 * goes before SHEET_FOLDER/<image>.png. */
void glyph_config_add(struct buffer *config, const char *template, const struct config_glyph *glyph,
                      const char *texture_prefix);

/* A YAML list of the keywords, each first passed through `escape` unless that is NULL. */
const char *glyph_config_keywords(struct arena *arena, const struct animation_spec *spec,
                                  const char *(*escape)(struct arena *, const char *));

/* The hover text, with no section sign directly before a letter: the game would take the two for a colour
 * code, and MiniMessage refuses them. NULL if there is none. */
const char *glyph_config_hover(struct arena *arena, const struct animation_spec *spec);

/* How a plugin writes a glyph, around its key, and a move to the left, around its length. */
struct glyph_syntax {
    const char *before_key, *before_shift, *after;
};

/* All of an emoji's glyphs, with the shifts between them. */
const char *glyph_config_spell(struct arena *arena, const struct emoji *emoji, struct glyph_syntax syntax);

/* Warns of each keyword that is in `stock`, a list that ends with NULL. `whose` names where the plugin has
 * it. */
void glyph_config_check_keywords(const struct animation_spec *spec, const char *const *stock,
                                 const char *whose, struct diag *diag);
