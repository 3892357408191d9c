#include "pack/output/glyph_config.h"

#include "base/util/quote.h"
#include "base/util/template.h"

const char *glyph_config_keywords(struct arena *arena, const struct animation_spec *spec,
                                  const char *(*escape)(struct arena *, const char *)) {
    struct buffer list = {0};
    buffer_add_char(&list, '[');
    for (size_t i = 0; i < spec->keyword_count; i++)
        buffer_format(&list, "%s%s", i ? ", " : "",
                      quote_yaml(arena, escape ? escape(arena, spec->keywords[i]) : spec->keywords[i]));
    buffer_add_char(&list, ']');
    return arena_keep(arena, buffer_take(&list));
}

const char *glyph_config_hover(struct arena *arena, const struct animation_spec *spec) {
    return spec->hover ? arena_keep(arena, text_replace(spec->hover, "\u00A7", "\u00A7" ZERO_WIDTH)) : NULL;
}

static const char *glyph_key(struct arena *arena, const struct emoji *emoji, int page) {
    return page ? arena_format(arena, "%s_part_%d", emoji->spec->id, page + 1) : emoji->spec->id;
}

bool glyph_config_check_keys(const struct pack *pack, struct diag *diag) {
    size_t errors = diag->errors;
    struct strmap ids = {0};
    struct arena arena = {0};
    for (size_t i = 0; i < pack->count; i++)
        strmap_put(&ids, pack->emoji[i].spec->id, i);
    for (const struct emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count; emoji++) {
        size_t other;
        for (int page = 1; !emoji->spec->keyword_count && page < emoji->sheet->facts.pages; page++)
            if (strmap_get(&ids, glyph_key(&arena, emoji, page), &other))
                diag_error_at(
                    diag, spec_place(pack->emoji[other].spec, KEY_NAME),
                    "the plugin's config needs the id `%s` for a part of \"%s\"; choose another `name`",
                    pack->emoji[other].spec->id, emoji->spec->name);
    }
    arena_free(&arena);
    strmap_free(&ids);
    return diag->errors == errors;
}

struct config_glyph glyph_config_page(struct arena *arena, const struct emoji *emoji, int page) {
    return (struct config_glyph){emoji,
                                 page,
                                 glyph_key(arena, emoji, page),
                                 emoji->spec->font,
                                 emoji->characters->pages[page],
                                 emoji->spec->keyword_count > 0};
}

struct config_glyph *glyph_config_list(struct arena *arena, const struct emoji *emoji, size_t *count) {
    const struct characters *characters = emoji->characters;
    struct config_glyph *glyphs =
        arena_alloc(arena, (size_t)emoji->sheet->facts.pages + characters->old_count, sizeof *glyphs);
    *count = 0;
    for (int page = 0; page < emoji->sheet->facts.pages; page++)
        glyphs[(*count)++] = glyph_config_page(arena, emoji, page);
    for (size_t i = 0; emoji->spec->permission && i < characters->old_count; i++) {
        const struct old_character *old = &characters->old[i];
        /* Players can paste only in the default font. */
        if (old->page == OLD_BLANK || !text_equal(old->font, DEFAULT_FONT) ||
            old->character > LAST_16_BIT_CHARACTER)
            continue;
        const char *key = arena_format(arena, "%s_old_%x", emoji->spec->id, old->character);
        glyphs[(*count)++] = (struct config_glyph){emoji, old->page, key, old->font, old->character, false};
    }
    return glyphs;
}

void glyph_config_add(struct buffer *config, const char *template, const struct config_glyph *glyph,
                      const char *texture_prefix) {
    const struct emoji *emoji = glyph->emoji;
    const struct animation_spec *spec = emoji->spec;
    struct arena arena = {0};
    const char *texture =
        arena_format(&arena, "%s%s", texture_prefix, emoji_file(&arena, emoji, glyph->page));
    const struct slot slots[] = {
        {"key", quote_yaml(&arena, glyph->key)},
        {"char", glyph->character ? quote_yaml(&arena, character_text(&arena, glyph->character)) : NULL},
        {"font", quote_yaml(&arena, glyph->font)},
        {"height", arena_format(&arena, "%d", emoji_picture(emoji, glyph->page)->provider_height)},
        {"ascent", arena_format(&arena, "%d", emoji_ascent(emoji))},
        {"keywords", glyph->is_typed ? glyph_config_keywords(&arena, spec, NULL) : "[]"},
        {"typed", glyph->is_typed ? "true" : "false"},
        {"completed", glyph->is_typed && spec->completion ? "true" : "false"},
        {"permission", quote_yaml(&arena, spec->permission ? spec->permission : "")},
        {"texture", quote_yaml(&arena, texture)},
        {NULL, NULL},
    };
    template_fill(config, template, slots);
    arena_free(&arena);
}

void glyph_config_add_all(struct buffer *config, const char *template, const struct emoji *emoji,
                          const char *texture_prefix) {
    struct arena arena = {0};
    size_t count;
    struct config_glyph *glyphs = glyph_config_list(&arena, emoji, &count);
    for (struct config_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        if (glyph->character > LAST_16_BIT_CHARACTER) {
            glyph->character = 0;
            glyph->font = DEFAULT_FONT;
        }
        glyph_config_add(config, template, glyph, texture_prefix);
    }
    arena_free(&arena);
}

void glyph_config_check_characters(const struct emoji *emoji, const char *title, struct diag *diag) {
    struct arena arena = {0};
    uint32_t too_high = 0;
    size_t count;
    const struct config_glyph *glyphs = glyph_config_list(&arena, emoji, &count);
    for (size_t i = 0; i < count; i++)
        if (glyphs[i].character > LAST_16_BIT_CHARACTER)
            too_high = glyphs[i].character;
    if (too_high)
        diag_warning_at(diag, spec_place(emoji->spec, KEY_CHAR),
                        "%s cannot hold U+%X, so it chooses its own character for \"%s\", which may change "
                        "under old signs and books; give it a `char` up to U+FFFF, or use fewer `pages`",
                        title, too_high, emoji->spec->name);
    arena_free(&arena);
}

const char *glyph_config_spell(struct arena *arena, const struct emoji *emoji, struct glyph_syntax syntax) {
    struct buffer text = {0};
    for (int page = 0; page < emoji->sheet->facts.pages; page++) {
        if (page)
            buffer_format(&text, "%s%d%s", syntax.before_shift, -sheet_shift(emoji->sheet, page),
                          syntax.after);
        buffer_format(&text, "%s%s%s", syntax.before_key, glyph_config_page(arena, emoji, page).key,
                      syntax.after);
    }
    return arena_keep(arena, buffer_take(&text));
}

void glyph_config_check_keywords(const struct animation_spec *spec, const char *const *stock,
                                 const char *whose, struct diag *diag) {
    for (size_t i = 0; i < spec->keyword_count; i++)
        for (const char *const *taken = stock; *taken; taken++)
            if (text_equal(spec->keywords[i], *taken))
                diag_warning_at(diag, spec_place(spec, KEY_KEYWORDS),
                                "%s has the keyword %s too, so players may get its emoji in place of \"%s\"; "
                                "choose other `keywords`, or remove that emoji there",
                                whose, *taken, spec->name);
}
