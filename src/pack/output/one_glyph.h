/* A pack as a plugin gets it whose keywords can each stand for only one glyph. */
#pragma once

#include "pack/output/pack.h"

/* Whether such a plugin needs the emoji's `one_page`. */
bool one_glyph_replaces(const struct emoji *emoji);

/* The least that the players of the pack's plugins get of an emoji: its sheet, or its one-page version. */
const struct sheet *one_glyph_seen(const struct pack_spec *pack, const struct emoji *emoji);

/* The pack with each of those emoji as its one-page version, under the first character that it was given.
 * Its other characters become old text, so that its whole string shows that version too. The arena owns what
 * is new. */
struct pack one_glyph_pack(struct arena *arena, const struct pack *pack);
