#include "pack/output/report.h"

#include "pack/manifest/keys.h"
#include "pack/output/losses.h"
#include "pack/output/ready_text.h"

#include <string.h>

static json_t *number_or_null(int number) {
    return number ? json_integer(number) : json_null();
}

static json_t *milliseconds(int64_t microseconds) {
    return json_integer((microseconds + 500) / 1000);
}

static json_t *list_textures(const struct pack *pack, const struct emoji *emoji, struct arena *arena) {
    const char *namespace = pack->spec->namespace;
    if (emoji_is_sprite(emoji))
        return json_pack(
            "[s]", arena_format(arena, "assets/%s/textures/%s", namespace, emoji_sprite_file(arena, emoji)));
    json_t *textures = json_array();
    for (int page = 0; page < emoji->sheet->facts.pages; page++)
        json_array_append_new(textures, json_text(emoji_texture(arena, namespace, emoji, page)));
    return textures;
}

static json_t *list_provider_heights(const struct sheet *sheet) {
    json_t *heights = json_array();
    for (int page = 0; page < sheet->facts.pages; page++)
        json_array_append_new(heights, json_integer(sheet->glyphs[page].provider_height));
    return heights;
}

static json_t *list_losses(const struct pack *pack, const struct emoji *emoji, struct arena *arena) {
    json_t *list = json_array();
    struct loss losses[MOST_LOSSES];
    for (int i = 0, count = losses_find(pack->spec, emoji, losses, arena); i < count; i++) {
        json_t *advice = json_object();
        for (int k = 0; k < losses[i].remedy_count; k++)
            json_object_set_new(advice, key_rules[losses[i].remedies[k].key].name,
                                json_text(losses[i].remedies[k].value));
        json_array_append_new(list, json_pack("{s:s, s:s, s:o, s:o}", "what", losses[i].what, "key",
                                              key_rules[losses[i].key].name, "message",
                                              json_text(losses[i].message), "advice", advice));
    }
    return list;
}

static json_t *describe_one_page(const struct emoji *emoji) {
    if (!emoji->one_page)
        return json_null();
    const struct sheet_facts *facts = &emoji->one_page->facts;
    return json_pack("{s:i, s:i, s:i, s:i}", "frames", facts->frames, "dropped_frames", facts->dropped_frames,
                     "frame_width", facts->frame_width, "frame_height", facts->frame_height);
}

static void add_paste(json_t *pastes, const char *name, struct paste paste) {
    json_object_set_new(pastes, name,
                        json_pack("{s:s, s:s, s:s*, s:s*, s:s*}", "tab_list", paste.display, "hologram",
                                  paste.display, "decent_holograms", paste.with_codes, "prefix", paste.prefix,
                                  "luckperms", paste.luckperms));
}

static json_t *list_pastes(const struct pack *pack, const struct emoji *emoji, struct arena *arena) {
    if (emoji->spec->keyword_count)
        return json_null();
    json_t *pastes = json_object();
    for (const struct output *output = output_table; output < output_table + output_count; output++)
        if (output->spell && output_is_wanted(output, pack->spec))
            add_paste(pastes, output->name, ready_paste(arena, output, pack, emoji));
    if (!json_object_size(pastes))
        add_paste(pastes, "none", ready_paste(arena, NULL, pack, emoji));
    return pastes;
}

json_t *report_animation(const struct pack *pack, const struct emoji *emoji) {
    const struct animation_spec *spec = emoji->spec;
    const struct sheet_facts *facts = &emoji->sheet->facts;
    struct arena arena = {0};
    const char *tellraw = ready_tellraw(&arena, pack, emoji),
               *minimessage = ready_minimessage(&arena, pack, emoji);
    json_t *entry = json_object();
    const struct {
        const char *name;
        json_t *value;
    } fields[] = {
        {"name", json_text(spec->name)},
        {"id", json_text(spec->id)},
        {"image", json_text(emoji_image(&arena, emoji, 0))},
        {"category", json_text(spec->category && *spec->category ? spec->category : NULL)},
        {"source", json_text(spec->source.label)},
        {"edited", json_boolean(spec->source.kind != SOURCE_GIF || keys_edit_frames(spec))},
        {"mode", json_text(mode_name(spec->sheet.mode))},
        {"g", number_or_null(spec->sheet.g)},
        {"color", json_text(emoji_color(&arena, emoji))},
        {"speed", number_or_null(facts->speed)},
        {"tier", number_or_null(facts->tier)},
        {"font", json_text(spec->font)},
        {"text", json_text(emoji_text(&arena, emoji))},
        {"height", json_integer(facts->height)},
        {"ascent", json_integer(emoji_ascent(emoji))},
        {"keywords", json_texts(spec->keywords, spec->keyword_count)},
        {"permission", json_text(spec->permission)},
        {"hover", json_text(spec->hover)},
        {"source_width", json_integer(facts->source_width)},
        {"source_height", json_integer(facts->source_height)},
        {"source_frames", json_integer(facts->source_frames)},
        {"source_loop_ms", milliseconds(facts->source_loop_us)},
        {"steps", json_integer(facts->steps)},
        {"frames", json_integer(facts->frames)},
        {"dropped_frames", json_integer(facts->dropped_frames)},
        {"frame_width", json_integer(facts->frame_width)},
        {"frame_height", json_integer(facts->frame_height)},
        {"loop_ms", milliseconds(facts->loop_us)},
        {"tiles", json_integer(1)},
        {"textures", list_textures(pack, emoji, &arena)},
        {"provider_heights", list_provider_heights(emoji->sheet)},
        {"atlas_bytes", json_integer((json_int_t)sheet_atlas_bytes(emoji->sheet))},
        {"bytes", json_integer((json_int_t)sheet_bytes(emoji->sheet))},
        {"sprite",
         json_text(emoji_is_sprite(emoji) ? emoji_sprite_id(&arena, pack->spec->namespace, emoji) : NULL)},
        {"one_page", describe_one_page(emoji)},
        {"given_up", list_losses(pack, emoji, &arena)},
        {"tellraw", json_text(tellraw)},
        {"tellraw_fits_chat", json_boolean(strlen(tellraw) <= CHAT_BOX_LENGTH)},
        {"minimessage", json_text(minimessage)},
        {"minimessage_no_shadow", json_text(ready_without_shadow(&arena, minimessage))},
        {"paste", list_pastes(pack, emoji, &arena)},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(entry, fields[i].name, fields[i].value);
    arena_free(&arena);
    return entry;
}

json_t *report_make(const struct pack *pack, const char *zip_name, const char *sha1, size_t zip_size) {
    json_t *animations = json_array();
    for (size_t i = 0; i < pack->count; i++)
        json_array_append_new(animations, report_animation(pack, &pack->emoji[i]));
    struct strings permissions = {0};
    pack_list_permissions(pack, NULL, &permissions);
    json_t *report = json_pack(
        "{s:i, s:s, s:s, s:I, s:I, s:o, s:o}", "format", REPORT_FORMAT, "zip", zip_name, "sha1", sha1,
        "bytes", (json_int_t)zip_size, "atlas_bytes", (json_int_t)pack_atlas_bytes(pack), "permissions",
        json_texts((const char *const *)permissions.items, permissions.count), "animations", animations);
    strings_free(&permissions);
    return mem_check(report);
}
