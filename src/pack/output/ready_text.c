#include "pack/output/ready_text.h"

#include "base/util/quote.h"
#include "base/util/utf8.h"

#include <string.h>

#define LONGEST_LUCKPERMS_NODE 200

json_t *ready_component(const struct pack *pack, const struct emoji *emoji) {
    struct arena arena = {0};
    const struct animation_spec *spec = emoji->spec;
    const char *color = emoji_color(&arena, emoji), *text = emoji_text(&arena, emoji);
    json_t *component;
    /* ViaBackwards shows the fallback to older clients, as a plain string that has lost its font. */
    if (emoji_is_sprite(emoji))
        component = json_pack("{s:s, s:s, s:o}", "atlas", "minecraft:gui", "sprite",
                              emoji_sprite_id(&arena, pack->spec->namespace, emoji), "fallback",
                              json_text(text_equal(spec->font, DEFAULT_FONT) ? text : spec->name));
    else
        component = json_pack("{s:s, s:s}", "text", text, "font", spec->font);
    json_object_set_new(component, "color", json_text(color ? color : "white"));
    json_object_set_new(component, "shadow_color", json_integer(0));
    arena_free(&arena);
    return mem_check(component);
}

static const char *component_text(struct arena *arena, const struct pack *pack, const struct emoji *emoji) {
    json_t *component = ready_component(pack, emoji);
    const char *text = arena_keep(arena, mem_check(json_dumps(component, JSON_COMPACT | JSON_ENSURE_ASCII)));
    json_decref(component);
    return text;
}

const char *ready_tellraw(struct arena *arena, const struct pack *pack, const struct emoji *emoji) {
    return arena_format(arena, "/tellraw @a %s", component_text(arena, pack, emoji));
}

const char *ready_styled(struct arena *arena, const struct pack *pack, const struct emoji *emoji,
                         const char *glyphs) {
    const char *color = emoji_color(arena, emoji);
    if (color)
        return arena_format(arena, "<color:%s>%s</color>", color, glyphs);
    if (emoji_is_sprite(emoji))
        glyphs =
            arena_format(arena, "<sprite:gui:'%s'>", emoji_sprite_id(arena, pack->spec->namespace, emoji));
    /* Bold widens each glyph, which would shift the pages against each other. */
    if (emoji->sheet->facts.pages > 1)
        glyphs = arena_format(arena, "<!b>%s</!b>", glyphs);
    return arena_format(arena, "<white>%s</white>", glyphs);
}

const char *ready_without_shadow(struct arena *arena, const char *minimessage) {
    return arena_format(arena, "<!shadow>%s</!shadow>", minimessage);
}

const char *ready_minimessage(struct arena *arena, const struct pack *pack, const struct emoji *emoji) {
    const char *text = quote_minimessage(arena, emoji_text(arena, emoji));
    return ready_styled(arena, pack, emoji,
                        arena_format(arena, "<font:%s>%s</font>", emoji->spec->font, text));
}

/* NULL if LuckPerms would refuse it. */
static const char *luckperms_command(struct arena *arena, const char *prefix) {
    size_t length = strlen("prefix.100. ");
    for (const char *at = prefix; *at; length++)
        utf8_next(&at);
    return length <= LONGEST_LUCKPERMS_NODE
               ? arena_format(arena, "/lp group GROUP meta setprefix \"%s \"", prefix)
               : NULL;
}

struct paste ready_paste(struct arena *arena, const struct output *plugin, const struct pack *pack,
                         const struct emoji *emoji) {
    if (plugin && plugin->plugin != PLUGIN_SKRIPT)
        return (struct paste){plugin->spell(arena, emoji, true),
                              .prefix = luckperms_command(arena, plugin->spell(arena, emoji, false))};
    /* No plugin turns a tag into the characters, so each place gets them in the form that it reads. Colour
     * codes can name neither a font nor a sprite. */
    const char *text = emoji_text(arena, emoji);
    bool is_plain = text_equal(emoji->spec->font, DEFAULT_FONT) && !emoji_is_sprite(emoji);
    const char *with_codes = is_plain ? arena_format(arena, "&f%s&r", text) : NULL;
    const char *display = is_plain ? ready_styled(arena, pack, emoji, quote_minimessage(arena, text))
                                   : ready_minimessage(arena, pack, emoji);
    const char *luckperms = luckperms_command(arena, is_plain ? with_codes : display);
    if (plugin)
        return (struct paste){display, with_codes, .prefix = luckperms};
    return (struct paste){
        display, with_codes,
        arena_format(arena, "/team modify TEAM prefix %s", component_text(arena, pack, emoji)), luckperms};
}
