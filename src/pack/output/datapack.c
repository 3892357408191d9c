/* <name>_datapack.zip: describes each emoji for datapack_files.h. */
#include "pack/output/datapack_files.h"

#include "base/util/zip_write.h"
#include "pack/manifest/keys.h"
#include "pack/output/plugins.h"
#include "pack/output/ready_text.h"

static const char *kind_of(const struct emoji *emoji) {
    const struct sheet_facts *facts = &emoji->sheet->facts;
    return facts->pages > 1 ? "pages" : mode_name(emoji->spec->sheet.mode);
}

static struct datapack_emoji describe(struct arena *arena, const struct pack *pack,
                                      const struct emoji *emoji) {
    const struct animation_spec *spec = emoji->spec;
    const struct sheet *sheet = emoji->sheet;
    struct datapack_emoji described = {.name = spec->name,
                                       .category = spec->category,
                                       .keyword = spec->keyword_count ? spec->keywords[0] : NULL,
                                       .permission = spec->permission,
                                       .kind = kind_of(emoji),
                                       .glyph = ready_component(pack, emoji),
                                       .width = sheet_advance(sheet),
                                       .height = sheet->facts.height,
                                       .ascent = emoji_ascent(emoji),
                                       .moves = sheet->change_count > 1,
                                       .loop_us = sheet->facts.loop_us};
    if (emoji_is_sprite(emoji)) {
        described.sprite = described.glyph;
        described.glyph = mem_check(json_pack("{s:s, s:s, s:s, s:i}", "text", emoji_text(arena, emoji),
                                              "font", spec->font, "color", "white", "shadow_color", 0));
    }
    return described;
}

void datapack_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    struct fileset contents = {0};
    struct datapack_emoji *emoji = arena_alloc(&contents.arena, pack->count, sizeof *emoji);
    for (size_t i = 0; i < pack->count; i++)
        emoji[i] = describe(&contents.arena, pack, &pack->emoji[i]);
    datapack_make(&contents, &(struct datapack){pack->spec->name, pack->spec->id, emoji, pack->count,
                                                outputs_have_chat_plugin(pack->spec->plugins)});
    struct buffer zip = {0};
    zip_write(&contents, &zip, diag);
    fileset_put(files, fileset_own(files, &zip), "%s" DATAPACK_ENDING, pack->spec->name);
    for (size_t i = 0; i < pack->count; i++) {
        json_decref(emoji[i].glyph);
        json_decref(emoji[i].sprite);
    }
    fileset_free(&contents);
}
