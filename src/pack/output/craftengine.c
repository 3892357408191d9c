#include "base/util/message.h"
#include "base/util/quote.h"
#include "base/util/template.h"
#include "pack/output/fonts.h"
#include "pack/output/glyph_config.h"
#include "pack/output/plugins.h"
#include "pack/output/ready_text.h"
#include "pack/output/resources.h"

/* CraftEngine drops a whole file of more than 3,145,728 characters. This leaves room for the headings. */
#define LARGEST_CONFIG 3000000

enum { IMAGES, TEMPLATES, EMOJI, VARIABLES, SECTION_COUNT };

static const char *const stock_keywords[] = {":)",
                                             ":smile:",
                                             ":smiley:",
                                             ":angry:",
                                             ":grin:",
                                             ":sob:",
                                             ":sweat_smile:",
                                             ":blush:",
                                             ":joy:",
                                             ":slight_frown:",
                                             ":unamused:",
                                             ":laughing:",
                                             ":sunglasses:",
                                             ":innocent:",
                                             ":face_vomiting:",
                                             ":rolling_eyes:",
                                             ":yum:",
                                             ":confounded:",
                                             NULL};

/* CraftEngine expands ${x} in every string of an entry, and reads \$ as a dollar. */
static const char *escape_dollars(struct arena *arena, const char *text) {
    struct buffer out = {0};
    for (const char *at = text; *at; at++) {
        if (*at == '$' && (at[1] == '{' || (at > text && at[-1] == '\\')))
            buffer_add_char(&out, '\\');
        buffer_add_char(&out, *at);
    }
    return arena_keep(arena, buffer_take(&out));
}

/* The hover text is MiniMessage inside a quoted argument, so it is escaped twice. */
static const char *with_hover(struct arena *arena, const char *content, const char *hover) {
    if (!hover)
        return content;
    const char *doubled = arena_keep(arena, text_replace(quote_minimessage(arena, hover), "\\", "\\\\"));
    const char *quoted = arena_keep(arena, text_replace(doubled, "'", "\\'"));
    return arena_format(arena, "<hover:show_text:'%s'>%s</hover>", escape_dollars(arena, quoted), content);
}

/* Returns the tags that draw the emoji. */
static const char *add_images(struct buffer *images, const struct emoji *emoji, const char *prefix,
                              struct arena *arena) {
    struct buffer tags = {0};
    for (int page = 0; page < emoji->sheet->facts.pages; page++) {
        struct config_glyph glyph = glyph_config_page(arena, emoji, page);
        glyph.key = arena_format(arena, "%s%s", prefix, emoji_image(arena, emoji, page));
        glyph_config_add(images, "templates/craftengine/image.yml", &glyph, prefix);
        if (page)
            buffer_format(&tags, "<shift:%d>", sheet_shift(emoji->sheet, page));
        buffer_format(&tags, "<image:%s>", glyph.key);
    }
    for (size_t i = 0, number = 0; i < emoji->characters->old_count; i++) {
        const struct old_character *old = &emoji->characters->old[i];
        if (old->page == OLD_BLANK)
            continue;
        const char *key = arena_format(arena, "%sold_text/%s_%zu", prefix, emoji->spec->id, ++number);
        glyph_config_add(images, "templates/craftengine/image.yml",
                         &(struct config_glyph){emoji, old->page, key, old->font, old->character, false},
                         prefix);
    }
    return arena_keep(arena, buffer_take(&tags));
}

static void add_emoji(struct buffer *sections, const struct pack *pack, const struct emoji *emoji) {
    const struct animation_spec *spec = emoji->spec;
    const char *namespace = pack->spec->namespace;
    struct arena arena = {0};
    const char *tags = add_images(&sections[IMAGES], emoji, arena_format(&arena, "%s:", namespace), &arena);
    const char *content = ready_without_shadow(&arena, ready_styled(&arena, pack, emoji, tags));
    /* Bold draws a glyph twice and italic slants it, and either pulls pages apart. */
    const char *upright = arena_format(&arena, "<!b><!i>%s</!i></!b>", content);
    /* Ids and content hold only safe characters, so the templates put the quotes around them. */
    const struct slot slots[] = {
        {"namespace", namespace},
        {"id", spec->id},
        {"image", emoji_image(&arena, emoji, 0)},
        {"content", content},
        {"upright", upright},
        {"hovering", quote_yaml(&arena, with_hover(&arena, upright, glyph_config_hover(&arena, spec)))},
        {"permission",
         spec->permission ? quote_yaml(&arena, escape_dollars(&arena, spec->permission)) : NULL},
        {"not_completed", spec->completion ? NULL : "false"},
        {"keywords", glyph_config_keywords(&arena, spec, escape_dollars)},
        {NULL, NULL},
    };
    template_fill(&sections[TEMPLATES], "templates/craftengine/template.yml", slots);
    if (spec->keyword_count)
        template_fill(&sections[EMOJI], "templates/craftengine/emoji.yml", slots);
    template_fill(&sections[VARIABLES], "templates/craftengine/variable.yml", slots);
    arena_free(&arena);
}

static size_t size_of(const struct buffer *sections) {
    return sections[IMAGES].size + sections[TEMPLATES].size + sections[EMOJI].size + sections[VARIABLES].size;
}

/* Leaves the sections empty. */
static void put_config(struct fileset *files, struct buffer *sections, const char *namespace,
                       struct arena *arena) {
    struct buffer config = {0};
    template_fill(&config, "templates/craftengine/animated_images.yml",
                  SLOTS({"namespace", namespace}, {"images", buffer_string(&sections[IMAGES])},
                        {"templates", buffer_string(&sections[TEMPLATES])},
                        {"if_emoji", sections[EMOJI].size ? "" : NULL},
                        {"emoji", buffer_string(&sections[EMOJI])},
                        {"variables", buffer_string(&sections[VARIABLES])}));
    fileset_put(files, bytes_of_string(arena_keep(arena, buffer_take(&config))), "animated_images%s.yml",
                files->count ? arena_format(arena, "_%zu", files->count + 1) : "");
    for (int i = 0; i < SECTION_COUNT; i++)
        buffer_free(&sections[i]);
}

void craftengine_make_config(struct fileset *config, const struct pack *pack, struct arena *arena) {
    struct buffer sections[SECTION_COUNT] = {0};
    for (size_t i = 0; i < pack->count; i++) {
        struct buffer own[SECTION_COUNT] = {0};
        add_emoji(own, pack, &pack->emoji[i]);
        if (i && size_of(sections) + size_of(own) > LARGEST_CONFIG)
            put_config(config, sections, pack->spec->namespace, arena);
        for (int k = 0; k < SECTION_COUNT; k++) {
            buffer_add_string(&sections[k], buffer_string(&own[k]));
            buffer_free(&own[k]);
        }
    }
    put_config(config, sections, pack->spec->namespace, arena);
}

void craftengine_write_config(struct fileset *files, const struct pack *pack, struct diag *diag) {
    (void)diag;
    for (size_t i = 0; i < pack->config.count; i++)
        fileset_put(files, pack->config.files[i].bytes, "%s", pack->config.files[i].path);
}

void craftengine_check_pack(const struct pack *pack, struct diag *diag) {
    for (size_t i = 0; i < pack->count; i++)
        glyph_config_check_keywords(pack->emoji[i].spec, stock_keywords,
                                    MESSAGE("CraftEngine's default_assets pack"), diag);
}

void craftengine_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    const char *name = pack->spec->name, *resources = arena_format(&files->arena, "%s/resourcepack", name);
    struct buffer about = {0};
    template_fill(&about, "templates/craftengine/pack.yml",
                  SLOTS({"namespace", pack->spec->namespace},
                        {"description", quote_yaml(&files->arena, pack_description(pack->spec))}));
    fileset_put(files, fileset_own(files, &about), "%s/pack.yml", name);
    struct fileset config = {0}, fonts = {0};
    craftengine_write_config(&config, pack, diag);
    fileset_absorb(files, arena_format(&files->arena, "%s/configuration", name), &config);
    resources_write_for_plugin(files, pack, resources);
    fonts_write_spaces(&fonts, pack);
    fileset_absorb(files, resources, &fonts);
}

const char *craftengine_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    (void)for_display;
    return arena_format(arena, "<global:gif_%s>", emoji->spec->id);
}
