#include "pack/output/one_glyph.h"

#include "pack/output/outputs.h"

bool one_glyph_replaces(const struct emoji *emoji) {
    return emoji->spec->keyword_count && emoji->sheet->facts.pages > 1;
}

const struct sheet *one_glyph_seen(const struct pack_spec *pack, const struct emoji *emoji) {
    return emoji->one_page && one_glyph_replaces(emoji) && outputs_with_one_glyph(pack) ? emoji->one_page
                                                                                        : emoji->sheet;
}

/* Characters are given out in rising order, so this one stays whatever becomes of the pages. */
static uint32_t first_character(const struct emoji *emoji) {
    uint32_t first = emoji->characters->pages[0];
    for (size_t i = 0; i < emoji->characters->old_count && first != emoji->spec->character; i++) {
        const struct old_character *old = &emoji->characters->old[i];
        if (emoji_starts_with(emoji, old) && text_equal(old->font, emoji->spec->font) &&
            (old->character < first || old->character == emoji->spec->character))
            first = old->character;
    }
    return first;
}

static const struct characters *one_character(struct arena *arena, const struct emoji *emoji) {
    const struct characters *all = emoji->characters;
    const char *font = emoji->spec->font;
    int pages = emoji->sheet->facts.pages;
    struct characters *one = arena_alloc(arena, 1, sizeof *one);
    struct old_character *old = arena_alloc(arena, all->old_count + 2 * (size_t)pages, sizeof *old);
    one->pages[0] = first_character(emoji);
    one->old = old;
    if (all->pages[0] != one->pages[0])
        old[one->old_count++] = (struct old_character){font, all->pages[0], 0, 0};
    for (int page = 1; page < pages; page++) {
        int shift = sheet_shift(emoji->sheet, page);
        old[one->old_count++] = (struct old_character){font, all->spaces[page], OLD_BLANK, shift};
        old[one->old_count++] = (struct old_character){font, all->pages[page], OLD_BLANK, -shift};
    }
    for (size_t i = 0; i < all->old_count; i++) {
        struct old_character each = all->old[i];
        each.page = emoji_starts_with(emoji, &each) ? 0 : OLD_BLANK;
        if (each.character != one->pages[0] || !text_equal(each.font, font))
            old[one->old_count++] = each;
    }
    return one;
}

struct pack one_glyph_pack(struct arena *arena, const struct pack *pack) {
    struct pack result = *pack;
    struct emoji *emoji = arena_alloc(arena, pack->count, sizeof *emoji);
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *whole = &pack->emoji[i];
        emoji[i] = *whole;
        /* A build that keeps going after an error may lack that version. */
        if (one_glyph_replaces(whole) && whole->one_page)
            emoji[i] = (struct emoji){whole->spec, whole->one_page, one_character(arena, whole), NULL};
    }
    result.emoji = emoji;
    return result;
}
