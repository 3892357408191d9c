#include "base/util/embedded.h"
#include "pack/output/fonts.h"
#include "pack/output/glyph_config.h"
#include "pack/output/plugins.h"
#include "pack/output/resources.h"

void nexo_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    (void)diag;
    struct arena *arena = &files->arena;
    const char *prefix = arena_format(arena, "%s:", pack->spec->namespace);
    struct buffer config = {0};
    buffer_add_string(&config, embedded_text("templates/generated.yml"));
    for (size_t i = 0; i < pack->count; i++) {
        for (int page = 0; page < pack->emoji[i].sheet->facts.pages; page++) {
            struct config_glyph glyph = glyph_config_page(arena, &pack->emoji[i], page);
            glyph_config_add(&config, "templates/nexo/glyph.yml", &glyph, prefix);
        }
    }
    fileset_put(files, fileset_own(files, &config), "glyphs/packgen_%s.yml", pack->spec->id);

    const char *folder = arena_format(arena, "pack/external_packs/packgen_%s", pack->spec->id);
    resources_write_for_plugin(files, pack, folder);
    /* Nexo chooses characters of its own, but the report and the data pack use ours. */
    struct fileset fonts = {0};
    fonts_write(&fonts, pack);
    fileset_absorb(files, folder, &fonts);
}

const char *nexo_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    (void)for_display;
    return glyph_config_spell(arena, emoji, (struct glyph_syntax){"<glyph:", "<shift:-", ">"});
}
