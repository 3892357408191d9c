#include "base/util/embedded.h"
#include "pack/output/fonts.h"
#include "pack/output/glyph_config.h"
#include "pack/output/plugins.h"
#include "pack/output/resources.h"

void nexo_check_pack(const struct pack *pack, struct diag *diag) {
    for (size_t i = 0; i < pack->count; i++)
        glyph_config_check_characters(&pack->emoji[i], "Nexo", diag);
}

void nexo_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    (void)diag;
    struct arena *arena = &files->arena;
    const char *prefix = arena_format(arena, "%s:", pack->spec->namespace);
    struct buffer config = {0};
    buffer_add_string(&config, embedded_text("templates/generated.yml"));
    for (size_t i = 0; i < pack->count; i++)
        glyph_config_add_all(&config, "templates/nexo/glyph.yml", &pack->emoji[i], prefix);
    fileset_put(files, fileset_own(files, &config), "glyphs/packgen_%s.yml", pack->spec->id);

    const char *folder = arena_format(arena, "pack/external_packs/packgen_%s", pack->spec->id);
    resources_write_for_plugin(files, pack, folder);
    /* The whole font, as the report, the data pack and old text use characters that the config lacks. */
    struct fileset fonts = {0};
    fonts_write(&fonts, pack);
    fileset_absorb(files, folder, &fonts);
}

const char *nexo_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    (void)for_display;
    return glyph_config_spell(arena, emoji, (struct glyph_syntax){"<glyph:", "<shift:-", ">"});
}
