#include "studio/preview/page_data.h"

#include "base/util/embedded.h"
#include "base/util/message.h"
#include "base/util/text.h"
#include "pack/manifest/keys.h"
#include "pack/output/losses.h"
#include "pack/output/one_glyph.h"
#include "pack/output/report.h"
#include "studio/preview/page_message.h"

#define PNG_WIDTH_AT 16
#define PNG_HEIGHT_AT 20

/* A new reference to what the diagnostic says of the picture, without its name. NULL if it is about anything
 * else. */
static json_t *picture_message(const struct diagnostic *item, const struct animation_spec *spec) {
    json_t *rest = spec ? page_message_about(item->message, spec->source.label) : NULL;
    return rest || !spec ? rest : page_message_about(item->message, spec->name);
}

bool page_data_is_of_picture(const struct diagnostic *item, const struct animation_spec *spec) {
    json_t *message = picture_message(item, spec);
    bool found = message;
    json_decref(message);
    return found;
}

/* Takes over the message and the fix. */
static json_t *problem(bool is_error, const char *key, json_t *message, json_t *fix) {
    if (!json_object_size(fix)) {
        json_decref(fix);
        fix = json_null();
    }
    return json_pack("{s:b, s:o, s:o, s:o}", "error", is_error, "key", json_text(key), "message", message,
                     "fix", fix);
}

json_t *page_data_problem(const struct diagnostic *item, const struct animation_spec *spec) {
    json_t *fix = json_object();
    for (size_t i = 0; i < item->advice_count; i++)
        json_object_set_new(fix, item->advice[i].key, json_text(item->advice[i].value));
    json_t *message = picture_message(item, spec);
    return problem(item->severity == SEVERITY_ERROR, item->key,
                   message ? message : page_message(item->message, NULL), fix);
}

/* The build warns only of some losses. A page shows all. */
static json_t *list_warnings(const json_t *known, const struct pack *pack, const struct emoji *emoji,
                             bool has_background) {
    json_t *warnings = known ? json_copy((json_t *)known) : json_array();
    struct arena arena = {0};
    struct loss losses[MOST_LOSSES];
    for (int i = 0, count = losses_find(pack->spec, emoji, losses, &arena); i < count; i++) {
        json_t *message = message_data(losses[i].message), *fix = json_object();
        for (int k = 0; k < losses[i].remedy_count; k++)
            json_object_set_new(fix, key_rules[losses[i].remedies[k].key].name,
                                json_text(losses[i].remedies[k].value));
        json_t *warning = problem(false, key_rules[losses[i].key].name, message, fix);
        bool is_known = false;
        for (size_t k = 0; k < json_array_size(known); k++)
            is_known = is_known || json_equal(json_object_get(json_array_get(known, k), "message"), message);
        if (!is_known)
            json_array_append(warnings, warning);
        json_decref(warning);
    }
    arena_free(&arena);
    if (has_background)
        json_array_append_new(
            warnings,
            problem(false, "background",
                    message_data(MESSAGE(
                        "it has a flat background, which shows as a box; `background: auto` clears it")),
                    json_pack("{s:s}", "background", "auto")));
    return warnings;
}

static json_t *list_shown(const struct sheet *sheet) {
    json_t *shown = json_array();
    for (size_t i = 0; i < sheet->change_count; i++) {
        json_t *change = json_array();
        json_array_append_new(change, json_integer(sheet->changes[i].step));
        json_array_append_new(change, json_real(sheet->changes[i].start));
        json_array_append_new(change, json_integer(sheet->changes[i].frame));
        json_array_append_new(shown, change);
    }
    return shown;
}

/* The report groups these by plugin; a page lists them. */
static json_t *list_pastes(json_t *by_plugin) {
    json_t *pastes = json_array(), *by_use, *text;
    const char *plugin, *use;
    json_object_foreach(by_plugin, plugin, by_use) {
        json_object_foreach(by_use, use, text) {
            json_array_append_new(pastes,
                                  json_pack("{s:s, s:s?, s:O}", "use", use, "plugin",
                                            text_equal(plugin, "none") ? NULL : plugin, "text", text));
        }
    }
    return pastes;
}

struct bytes page_data_page(const struct pack *pack, const struct emoji *emoji, int page) {
    const struct sheet *sheet = one_glyph_seen(pack->spec, emoji);
    return buffer_bytes(emoji_is_sprite(emoji) ? &sheet->sprite : &sheet->glyphs[page].png);
}

json_t *page_data_animation(const struct pack *pack, const struct emoji *emoji, const json_t *warnings,
                            bool has_background, struct addresser addresser) {
    const struct sheet *sheet = one_glyph_seen(pack->spec, emoji);
    json_t *animation = report_animation(pack, emoji), *pages = json_array(), *glyphs = json_array();
    for (const struct sheet_glyph *glyph = sheet->glyphs; glyph < sheet->glyphs + sheet->facts.pages;
         glyph++) {
        struct bytes png = page_data_page(pack, emoji, (int)(glyph - sheet->glyphs));
        json_array_append_new(pages, addresser.address(addresser.context, png));
        json_array_append_new(glyphs, json_pack("{s:i, s:i, s:i}", "width", glyph->width, "height",
                                                glyph->height, "provider_height", glyph->provider_height));
    }
    json_object_update_new(animation,
                           json_pack("{s:i, s:i, s:i}", "frames", sheet->facts.frames, "frame_width",
                                     sheet->facts.frame_width, "frame_height", sheet->facts.frame_height));
    const uint8_t *first = page_data_page(pack, emoji, 0).data;
    json_object_set_new(animation, "shown", list_shown(sheet));
    json_object_update_new(animation,
                           json_pack("{s:o, s:o, s:i, s:i, s:i, s:I, s:o, s:o}", "pages", pages, "glyphs",
                                     glyphs, "page_width", (int)read_big_endian(first + PNG_WIDTH_AT, 4),
                                     "page_height", (int)read_big_endian(first + PNG_HEIGHT_AT, 4), "advance",
                                     sheet_advance(sheet), "loop_us", (json_int_t)sheet->facts.loop_us,
                                     "paste", list_pastes(json_object_get(animation, "paste")), "warnings",
                                     list_warnings(warnings, pack, emoji, has_background)));
    return animation;
}

json_t *page_data_shaders(void) {
    return json_pack("{s:s, s:s, s:s}", "library", embedded_text("shaders/packgen.glsl"), "vertex",
                     embedded_text("src/web/common/player.vsh"), "fragment",
                     embedded_text("src/web/common/player.fsh"));
}
