#include "base/util/quote.h"
#include "base/util/template.h"
#include "pack/manifest/settings.h"
#include "pack/output/fonts.h"
#include "pack/output/glyph_config.h"
#include "pack/output/plugins.h"
#include "pack/output/resources.h"
#include "pack/output/textures.h"

#include <string.h>

const char *itemsadder_permission(struct arena *arena, const struct animation_spec *spec) {
    if (!spec->permission || text_starts_with(spec->permission, ITEMSADDER_PERMISSIONS))
        return spec->permission;
    bool is_usual = text_equal(spec->permission, arena_format(arena, USUAL_PERMISSIONS "%s", spec->id));
    return arena_format(arena, ITEMSADDER_PERMISSIONS "%s", is_usual ? spec->id : spec->permission);
}

/* Whether it has a keyword that does more than spell its name. ItemsAdder has no keywords, and players type
 * the id. */
static bool has_chosen_keyword(const struct animation_spec *spec, const char *trigger) {
    const struct value *typed = spec->settings->values[KEY_KEYWORDS];
    for (size_t i = 0; typed && i < typed->count; i++)
        if (!text_equal(typed->texts[i], ":<slug>:") && !text_equal(typed->texts[i], ":<name>:") &&
            !text_equal(spec->keywords[i], trigger))
            return true;
    return false;
}

static void warn_of_lost_keys(const struct animation_spec *spec, struct arena *arena, struct diag *diag) {
    const char *trigger = arena_format(arena, ":%s:", spec->id);
    if (has_chosen_keyword(spec, trigger))
        diag_warning_at(diag, spec_place(spec, KEY_KEYWORDS),
                        "itemsadder has no keywords, so its players type %s for \"%s\"; to change that, "
                        "change the `name`",
                        trigger, spec->name);
    if (!text_equal(spec->font, DEFAULT_FONT))
        diag_warning_at(
            diag, spec_place(spec, KEY_FONT),
            "itemsadder has no `font` key, so it puts \"%s\" in the default font; remove `font` to match",
            spec->name);
}

/* ItemsAdder draws :id: as a picture and reads & as a colour code in hover text too, so those are broken up.
 * By default it shows the picture, then what to type for it. */
static const char *hover_text(const struct animation_spec *spec, struct arena *arena) {
    if (!spec->places[KEY_HOVER])
        return arena_format(arena, ":%s: :" ZERO_WIDTH "%s:", spec->id, spec->id);
    struct buffer text = {0};
    for (const char *at = glyph_config_hover(arena, spec); *at; at++) {
        buffer_add_char(&text, *at);
        if (strchr(":&%", *at) && at[1] && at[1] != ' ')
            buffer_add_string(&text, ZERO_WIDTH);
    }
    return arena_keep(arena, buffer_take(&text));
}

static void add_emoji(struct buffer *config, const struct emoji *emoji, struct arena *arena) {
    const struct animation_spec *spec = emoji->spec;
    const char *permission = spec->permission ? itemsadder_permission(arena, spec) : ITEMSADDER_OPEN;
    size_t count;
    const struct config_glyph *glyphs = glyph_config_list(arena, emoji, &count);
    for (size_t i = 0; i < count; i++) {
        bool hovers = spec->hover && glyphs[i].is_typed;
        glyph_config_add(config, "templates/itemsadder/font_image.yml", &glyphs[i], "");
        template_fill(config, "templates/itemsadder/chat.yml",
                      SLOTS({"suffix", quote_yaml(arena, permission + strlen(ITEMSADDER_PERMISSIONS))},
                            {"not_completed", spec->completion ? NULL : "false"},
                            {"hovers", hovers ? "true" : "false"},
                            {"hover", hovers ? quote_yaml(arena, hover_text(spec, arena)) : NULL}));
    }
}

void itemsadder_check_pack(const struct pack *pack, struct diag *diag) {
    struct arena arena = {0};
    for (size_t i = 0; i < pack->count; i++)
        warn_of_lost_keys(pack->emoji[i].spec, &arena, diag);
    arena_free(&arena);
}

void itemsadder_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    (void)diag;
    struct arena *arena = &files->arena;
    /* Each of its content folders is a namespace, which cannot be the game's own. */
    const char *namespace =
        text_equal(pack->spec->namespace, "minecraft") ? pack->spec->id : pack->spec->namespace;
    const char *folder = arena_format(arena, "contents/%s", namespace);
    struct buffer config = {0};
    template_fill(&config, "templates/itemsadder/config.yml", SLOTS({"namespace", namespace}));
    for (size_t i = 0; i < pack->count; i++)
        add_emoji(&config, &pack->emoji[i], arena);
    fileset_put(files, fileset_own(files, &config), "%s/packgen_%s.yml", folder, pack->spec->id);

    struct fileset resources = {0};
    /* A content folder may have only one layout, and the shaders need this one. */
    textures_write_glyphs(&resources, pack, arena_format(arena, "assets/%s/textures", namespace));
    resources_write_shaders(&resources, pack, namespace);
    fonts_write_beside_config(&resources, pack, namespace, UINT32_MAX);
    textures_write_sprites(&resources, pack,
                           arena_format(arena, "assets/%s/textures", pack->spec->namespace));
    /* Its wiki reads overlay entries from this second place. */
    fileset_put(&resources, fileset_find(&resources, "pack.mcmeta")->bytes, "assets/minecraft/pack.mcmeta");
    fileset_absorb(files, arena_format(arena, "%s/resourcepack", folder), &resources);
}

/* Packs with one namespace have one content folder. */
bool itemsadder_shares(const struct pack_spec *spec, const char *path) {
    return !text_equal(spec->namespace, "minecraft") && strstr(path, "/resourcepack/");
}

const char *itemsadder_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    return glyph_config_spell(arena, emoji,
                              for_display ? (struct glyph_syntax){"%img_", "%img_offset_-", "%"}
                                          : (struct glyph_syntax){":", ":offset_-", ":"});
}
