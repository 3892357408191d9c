/* For plugins that know no glyphs, and only replace text in a message. Results belong to the arena. */
#pragma once

#include "pack/output/pack.h"

struct typed_keyword {
    const char *text;
    const struct emoji *emoji;
};

/* Every keyword, the longest first, so that none is replaced inside another. */
struct typed_keyword *plain_text_keywords(struct arena *arena, const struct pack *pack, size_t *count);

/* The length of the name in a keyword like :wizard:, which starts at its second byte; 0 for any other. */
size_t plain_text_name_length(const char *keyword);

struct pasted_character {
    uint32_t character;
    bool is_first; /* the emoji's text starts with it, now or in old text */
};

/* Each character that shows the emoji, or a part of it, when a player pastes it. A `char` that is also an
 * ordinary letter is left out, as that must stay usable. */
struct pasted_character *plain_text_characters(struct arena *arena, const struct emoji *emoji, size_t *count);

/* Warns that the plugin cannot draw an emoji that is outside the default font. */
void plain_text_warn_of_font(const struct emoji *emoji, const char *title, struct diag *diag);
