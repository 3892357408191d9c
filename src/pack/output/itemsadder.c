#include "base/util/quote.h"
#include "base/util/template.h"
#include "pack/output/fonts.h"
#include "pack/output/glyph_config.h"
#include "pack/output/plugins.h"
#include "pack/output/resources.h"
#include "pack/output/textures.h"

#include <string.h>

#define USE_PERMISSION "ia.user.image.use."

/* NULL if the permission is not one that ItemsAdder can be told to check. */
static const char *permission_suffix(const struct animation_spec *spec) {
    return spec->permission && text_starts_with(spec->permission, USE_PERMISSION)
               ? spec->permission + strlen(USE_PERMISSION)
               : NULL;
}

const char *itemsadder_permission(struct arena *arena, const struct animation_spec *spec) {
    return permission_suffix(spec) ? spec->permission : arena_format(arena, USE_PERMISSION "%s", spec->id);
}

/* `told` has the place of each `permission` warned of, as many emoji may inherit one. */
static void warn_of_lost_keys(const struct animation_spec *spec, struct strmap *told, struct arena *arena,
                              struct diag *diag) {
    const char *trigger = arena_format(arena, ":%s:", spec->id);
    if (spec->keyword_count > 1 || (spec->keyword_count && !text_equal(spec->keywords[0], trigger)))
        diag_warning_at(diag, spec_place(spec, spec->places[KEY_KEYWORDS] ? KEY_KEYWORDS : KEY_NAME),
                        "itemsadder has no keywords, so its players type %s for \"%s\"; to change that, "
                        "change the `name`",
                        trigger, spec->name);
    if (!text_equal(spec->font, DEFAULT_FONT))
        diag_warning_at(
            diag, spec_place(spec, KEY_FONT),
            "itemsadder has no `font` key, so it puts \"%s\" in the default font; remove `font` to match",
            spec->name);
    const struct place *given = spec->places[KEY_PERMISSION];
    if (given && spec->keyword_count && !permission_suffix(spec) &&
        strmap_add(told, arena_format(arena, "%d:%d", given->line, given->column)))
        diag_warning_at(diag, spec_place(spec, KEY_PERMISSION),
                        "this `permission` does not reach itemsadder, which asks players for %s; grant that "
                        "or " USE_PERMISSION "*, and remove the key or start it with " USE_PERMISSION,
                        itemsadder_permission(arena, spec));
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
    const char *suffix = permission_suffix(spec);
    bool hovers = spec->hover && spec->keyword_count;
    for (int page = 0; page < emoji->sheet->facts.pages; page++) {
        struct config_glyph glyph = glyph_config_page(arena, emoji, page);
        glyph_config_add(config, "templates/itemsadder/font_image.yml", &glyph, "");
        template_fill(config, "templates/itemsadder/chat.yml",
                      SLOTS({"suffix", quote_yaml(arena, suffix ? suffix : spec->id)},
                            {"hovers", hovers ? "true" : "false"},
                            {"hover", hovers ? quote_yaml(arena, hover_text(spec, arena)) : NULL}));
    }
}

void itemsadder_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    struct arena *arena = &files->arena;
    /* Each of its content folders is a namespace, which cannot be the game's own. */
    const char *namespace =
        text_equal(pack->spec->namespace, "minecraft") ? pack->spec->id : pack->spec->namespace;
    const char *folder = arena_format(arena, "contents/%s", namespace);
    struct buffer config = {0};
    struct strmap told = {0};
    template_fill(&config, "templates/itemsadder/config.yml", SLOTS({"namespace", namespace}));
    for (size_t i = 0; i < pack->count; i++) {
        warn_of_lost_keys(pack->emoji[i].spec, &told, arena, diag);
        add_emoji(&config, &pack->emoji[i], arena);
    }
    strmap_free(&told);
    fileset_put(files, fileset_own(files, &config), "%s/packgen_%s.yml", folder, pack->spec->id);
    textures_write_glyphs(files, pack, arena_format(arena, "%s/textures", folder));

    struct fileset resources = {0};
    resources_write_shaders(&resources, pack, namespace);
    fonts_write_beside_config(&resources, pack, namespace, UINT32_MAX);
    textures_write_sprites(&resources, pack,
                           arena_format(arena, "assets/%s/textures", pack->spec->namespace));
    /* Its wiki reads overlay entries from this second place. */
    fileset_put(&resources, fileset_find(&resources, "pack.mcmeta")->bytes, "assets/minecraft/pack.mcmeta");
    fileset_absorb(files, arena_format(arena, "%s/resourcepack", folder), &resources);
}

const char *itemsadder_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    return glyph_config_spell(arena, emoji,
                              for_display ? (struct glyph_syntax){"%img_", "%img_offset_-", "%"}
                                          : (struct glyph_syntax){":", ":offset_-", ":"});
}
