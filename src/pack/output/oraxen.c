#include "base/util/embedded.h"
#include "base/util/message.h"
#include "base/util/zip_write.h"
#include "pack/output/fonts.h"
#include "pack/output/glyph_config.h"
#include "pack/output/plugins.h"
#include "pack/output/resources.h"
#include "pack/output/textures.h"

#include <string.h>

static const char *const stock_ids[] = {"heart",
                                        "spinner",
                                        "required",
                                        "logo",
                                        "menu_banner",
                                        "menu_recipe",
                                        "menu_items",
                                        "menu_items_overlay",
                                        "recipe_stonecutter",
                                        "farmer_tag",
                                        "explorer_tag",
                                        "knight_tag",
                                        "lord_tag",
                                        "prince_tag",
                                        "king_tag",
                                        "hero_tag",
                                        "god_tag"};

static const char *const stock_keywords[] = {
    "<3",     ":spinner:", ":loading:", ":farmer:", ":explorer:", ":knight:",
    ":lord:", ":prince:",  ":king:",    ":hero:",   ":god:",      NULL};

static void warn_of_stock_glyphs(const struct animation_spec *spec, struct diag *diag) {
    for (size_t i = 0; i < COUNT_OF(stock_ids); i++) {
        if (text_equal(spec->id, stock_ids[i])) {
            diag_warning_at(diag, spec_place(spec, KEY_NAME),
                            "Oraxen comes with a glyph called %s too, and one replaces the other; choose "
                            "another `name`, or remove that glyph from plugins/Oraxen/glyphs",
                            spec->id);
            return;
        }
    }
    glyph_config_check_keywords(spec, stock_keywords, MESSAGE("Oraxen's glyphs folder"), diag);
}

struct keyword {
    const char *text;
    const struct animation_spec *spec;
};

static int compare_keywords(const void *left, const void *right) {
    const struct keyword *a = left, *b = right;
    int order = strcmp(a->text, b->text);
    return order ? order : (a->spec > b->spec) - (a->spec < b->spec);
}

/* In sorted order, the keywords that start with another keyword come right after it. */
static void warn_of_starts(const struct pack *pack, struct diag *diag) {
    struct keyword *all = NULL;
    size_t total = 0;
    for (size_t i = 0; i < pack->count; i++)
        for (size_t k = 0; k < pack->emoji[i].spec->keyword_count; k++)
            APPEND(all, total, (struct keyword){pack->emoji[i].spec->keywords[k], pack->emoji[i].spec});
    if (all)
        qsort(all, total, sizeof *all, compare_keywords);
    for (size_t i = 0; i + 1 < total; i++) {
        const struct keyword *shorter = &all[i], *longer = &all[i + 1];
        if (!text_starts_with(longer->text, shorter->text) || text_equal(longer->text, shorter->text))
            continue;
        diag_warning_at(
            diag, spec_place(longer->spec, KEY_KEYWORDS),
            "%s: the keyword %.80s starts with %.80s, the keyword of %s, which Oraxen may show in its place; "
            "give both a closing sign, as in :wave:",
            longer->spec->name, longer->text, shorter->text, shorter->spec->name);
        diag_name_other(diag, &shorter->spec->place->subject);
    }
    free(all);
}

void oraxen_check_pack(const struct pack *pack, struct diag *diag) {
    for (size_t i = 0; i < pack->count; i++) {
        warn_of_stock_glyphs(pack->emoji[i].spec, diag);
        glyph_config_check_characters(&pack->emoji[i], "Oraxen", diag);
    }
    warn_of_starts(pack, diag);
}

void oraxen_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    const char *namespace = pack->spec->namespace;
    bool vanilla = text_equal(namespace, "minecraft");
    const char *prefix = vanilla ? "" : arena_format(&files->arena, "%s:", namespace);
    struct buffer config = {0};
    buffer_add_string(&config, embedded_text("templates/generated.yml"));
    for (size_t i = 0; i < pack->count; i++)
        glyph_config_add_all(&config, "templates/oraxen/glyph.yml", &pack->emoji[i], prefix);
    /* Oraxen ships a glyphs/emoji.yml of its own, which the default pack name would replace. */
    fileset_put(files, fileset_own(files, &config), "glyphs/packgen_%s.yml", pack->spec->id);

    /* It looks for a glyph's texture on disk, and takes overlays only from a zip. */
    textures_write(files, pack,
                   vanilla ? "pack/textures"
                           : arena_format(&files->arena, "pack/assets/%s/textures", namespace));
    struct fileset upload = {0};
    struct buffer zip = {0};
    resources_write_shaders(&upload, pack, namespace);
    /* It puts every glyph in the default font, whichever font it then sends the text in. */
    fonts_write_beside_config(&upload, pack, namespace, LAST_16_BIT_CHARACTER);
    zip_write(&upload, &zip, diag);
    fileset_put(files, fileset_own(files, &zip), "pack/uploads/packgen_%s.zip", pack->spec->id);
    fileset_free(&upload);
}

/* The pictures of all packs lie in one folder. */
bool oraxen_shares(const struct pack_spec *spec, const char *path) {
    (void)spec;
    return strstr(path, "/textures/");
}

const char *oraxen_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    return glyph_config_spell(arena, emoji,
                              for_display ? (struct glyph_syntax){"%oraxen_", "%oraxen_neg_shift_", "%"}
                                          : (struct glyph_syntax){"<glyph:", "<shift:-", ">"});
}
