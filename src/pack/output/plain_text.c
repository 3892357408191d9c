#include "pack/output/plain_text.h"

#include "base/util/utf8.h"

#include <string.h>

static int longest_first(const void *left, const void *right) {
    const char *a = ((const struct typed_keyword *)left)->text,
               *b = ((const struct typed_keyword *)right)->text;
    size_t a_length = strlen(a), b_length = strlen(b);
    return a_length != b_length ? (a_length < b_length) - (a_length > b_length) : strcmp(a, b);
}

struct typed_keyword *plain_text_keywords(struct arena *arena, const struct pack *pack, size_t *count) {
    struct typed_keyword *keywords = NULL;
    *count = 0;
    for (const struct emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count; emoji++)
        for (size_t i = 0; i < emoji->spec->keyword_count; i++)
            APPEND(keywords, *count, (struct typed_keyword){emoji->spec->keywords[i], emoji});
    if (keywords)
        qsort(keywords, *count, sizeof *keywords, longest_first);
    return arena_keep(arena, keywords);
}

size_t plain_text_name_length(const char *keyword) {
    size_t length = *keyword == ':' ? strcspn(keyword + 1, ":") : 0;
    return length && text_equal(keyword + 1 + length, ":") ? length : 0;
}

struct pasted_character *plain_text_characters(struct arena *arena, const struct emoji *emoji,
                                               size_t *count) {
    const struct characters *characters = emoji->characters;
    int pages = emoji->sheet->facts.pages;
    struct pasted_character *found = arena_alloc(arena, (size_t)pages + characters->old_count, sizeof *found);
    *count = 0;
    for (int page = 0; page < pages && text_equal(emoji->spec->font, DEFAULT_FONT); page++)
        if (utf8_is_private(characters->pages[page]))
            found[(*count)++] = (struct pasted_character){characters->pages[page], page == 0};
    for (size_t i = 0; i < characters->old_count; i++) {
        const struct old_character *old = &characters->old[i];
        if (old->page != OLD_BLANK && text_equal(old->font, DEFAULT_FONT) && utf8_is_private(old->character))
            found[(*count)++] = (struct pasted_character){old->character, emoji_starts_with(emoji, old)};
    }
    return found;
}

void plain_text_warn_of_font(const struct emoji *emoji, const char *title, struct diag *diag) {
    diag_warning_at(diag, spec_place(emoji->spec, KEY_FONT),
                    "%s cannot set a font, so \"%s\" is left out there; remove its `font`", title,
                    emoji->spec->name);
    diag_advise_removal(diag, "font");
}
