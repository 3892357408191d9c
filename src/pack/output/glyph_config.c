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
    for (const struct emoji *emoji = pack->emoji; emoji < pack->emoji + pack->count; emoji++) {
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
    return (struct config_glyph){emoji, page, glyph_key(arena, emoji, page), emoji->spec->font,
                                 emoji->characters->pages[page]};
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
        {"height", arena_format(&arena, "%d", emoji->sheet->facts.height)},
        {"ascent", arena_format(&arena, "%d", emoji_ascent(emoji))},
        {"keywords", glyph_config_keywords(&arena, spec, NULL)},
        {"typed", spec->keyword_count ? "true" : "false"},
        {"permission", quote_yaml(&arena, spec->permission ? spec->permission : "")},
        {"texture", quote_yaml(&arena, texture)},
        {NULL, NULL},
    };
    template_fill(config, template, slots);
    arena_free(&arena);
}

const char *glyph_config_spell(struct arena *arena, const struct emoji *emoji, struct glyph_syntax syntax) {
    struct buffer text = {0};
    for (int page = 0; page < emoji->sheet->facts.pages; page++) {
        if (page)
            buffer_format(&text, "%s%d%s", syntax.before_shift, -emoji->sheet->glyphs[page].shift,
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
