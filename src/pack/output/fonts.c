#include "pack/output/fonts.h"

#include "game/releases/font.h"

struct fonts {
    const char *namespace;   /* of the pictures; NULL to leave them out */
    uint32_t last_in_config; /* see fonts_write_beside_config */
    json_t *providers;       /* a list for each font's path */
    struct arena arena;
};

static json_t *providers_of(struct fonts *fonts, const char *font) {
    const char *path = resource_path(&fonts->arena, font, "font", ".json");
    if (!json_object_get(fonts->providers, path))
        json_object_set_new(fonts->providers, path, json_array());
    return json_object_get(fonts->providers, path);
}

static void add_picture(struct fonts *fonts, const char *font, uint32_t character, const struct emoji *emoji,
                        int page) {
    if (!fonts->namespace)
        return;
    struct arena *arena = &fonts->arena;
    const char *file = arena_format(arena, "%s:%s", fonts->namespace, emoji_file(arena, emoji, page));
    json_array_append_new(providers_of(fonts, font),
                          json_pack("{s:s, s:s, s:i, s:i, s:[s]}", "type", "bitmap", "file", file, "height",
                                    emoji_picture(emoji, page)->provider_height, "ascent",
                                    emoji_ascent(emoji), "chars", character_text(arena, character)));
}

/* Spaces that follow each other share a provider. */
static void add_space(struct fonts *fonts, const char *font, uint32_t character, int advance) {
    json_t *providers = providers_of(fonts, font);
    json_t *advances = json_object_get(json_array_get(providers, json_array_size(providers) - 1), "advances");
    if (!advances) {
        advances = json_object();
        json_array_append_new(providers, json_pack("{s:s, s:o}", "type", "space", "advances", advances));
    }
    json_object_set_new(advances, character_text(&fonts->arena, character), json_integer(advance));
}

static void add_emoji(struct fonts *fonts, const struct emoji *emoji) {
    const struct characters *characters = emoji->characters;
    const char *font = emoji->spec->font;
    for (int page = 0; page < emoji->sheet->facts.pages; page++)
        if (characters->pages[page] > fonts->last_in_config || !text_equal(font, DEFAULT_FONT))
            add_picture(fonts, font, characters->pages[page], emoji, page);
    for (int page = 1; page < emoji->sheet->facts.pages; page++)
        add_space(fonts, font, characters->spaces[page], sheet_shift(emoji->sheet, page));
    for (size_t i = 0; i < characters->old_count; i++) {
        const struct old_character *old = &characters->old[i];
        if (old->page == OLD_BLANK)
            add_space(fonts, old->font, old->character, old->advance);
        else
            add_picture(fonts, old->font, old->character, emoji, old->page);
    }
}

static void put_font(struct fileset *files, const char *path, json_t *providers) {
    const struct file *old = fileset_find(files, path);
    fileset_put(files, font_merge(&files->arena, old ? &old->bytes : NULL, providers), "%s", path);
}

static void write_fonts(struct fileset *files, const struct pack *pack, struct fonts *fonts) {
    json_t *providers;
    fonts->providers = json_object();
    for (size_t i = 0; i < pack->count; i++)
        add_emoji(fonts, &pack->emoji[i]);
    /* Before 1.20.5, Force Unicode Font swaps the default font for this one. A plugin that has our glyphs in
     * its config sees to that itself. */
    json_t *defaults = json_object_get(fonts->providers, "assets/minecraft/font/default.json");
    if (defaults && fonts->namespace && !fonts->last_in_config)
        json_array_extend(providers_of(fonts, "uniform"), defaults);

    /* An overlay's font replaces the root's whole, so ours goes into each. */
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->files[i].path, *part = resource_part(path);
        if (part && part != path && (providers = json_object_get(fonts->providers, part)))
            put_font(files, path, providers);
    }
    const char *path;
    json_object_foreach(fonts->providers, path, providers) {
        put_font(files, path, providers);
    }
    json_decref(fonts->providers);
    arena_free(&fonts->arena);
}

void fonts_write(struct fileset *files, const struct pack *pack) {
    write_fonts(files, pack, &(struct fonts){.namespace = pack->spec->namespace});
}

void fonts_write_spaces(struct fileset *files, const struct pack *pack) {
    write_fonts(files, pack, &(struct fonts){0});
}

void fonts_write_beside_config(struct fileset *files, const struct pack *pack, const char *namespace,
                               uint32_t last_in_config) {
    write_fonts(files, pack, &(struct fonts){.namespace = namespace, .last_in_config = last_in_config});
}
