/* Describes a view's emoji for the page. An edit leaves most emoji as they were, and describing them again
 * would be most of its time, so those share the description that the view before has. */
#include "pack/output/one_glyph.h"
#include "studio/preview/page_data.h"
#include "studio/session/view.h"

#include <inttypes.h>
#include <string.h>

static bool same_text(const char *a, const char *b) {
    return a && b ? text_equal(a, b) : a == b;
}

static bool same_json(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

/* What a spec has that its keys alone do not decide. */
static bool same_names(const struct animation_spec *a, const struct animation_spec *b) {
    bool same = same_text(a->name, b->name) && same_text(a->source.label, b->source.label) &&
                same_text(a->category, b->category) && same_text(a->permission, b->permission) &&
                same_text(a->hover, b->hover) && same_text(a->image, b->image) &&
                a->sheet.mode == b->sheet.mode && a->sheet.g == b->sheet.g &&
                a->keyword_count == b->keyword_count;
    for (size_t i = 0; same && i < a->keyword_count; i++)
        same = text_equal(a->keywords[i], b->keywords[i]);
    return same;
}

/* Two builds share a sheet's glyphs if nothing that it is made from has changed; see sheet_memory.h. */
static bool same_sheet(const struct sheet *a, const struct sheet *b) {
    return a && b ? a->glyphs == b->glyphs : a == b;
}

static bool same_characters(const struct characters *a, const struct characters *b) {
    return memcmp(a->pages, b->pages, sizeof a->pages) == 0 &&
           memcmp(a->spaces, b->spaces, sizeof a->spaces) == 0;
}

static bool has_background(const struct view *view, const struct part *part) {
    return view->backgrounds[part->spec - view->build.manifest.animations];
}

static bool is_unchanged(const struct view *view, const struct part *part, const struct view *before,
                         const struct part *old) {
    return old && old->emoji && same_sheet(part->emoji->sheet, old->emoji->sheet) &&
           same_sheet(part->emoji->one_page, old->emoji->one_page) &&
           same_characters(part->emoji->characters, old->emoji->characters) &&
           same_names(part->spec, old->spec) && has_background(view, part) == has_background(before, old) &&
           json_equal(part->settings, old->settings) &&
           same_json(part->picture_warnings, old->picture_warnings) &&
           json_equal(view->parts.items[0]->settings, before->parts.items[0]->settings);
}

static void offer_picture(struct view *view, const json_t *address, struct bytes png) {
    strmap_put(&view->addresses, json_string_value(address), view->picture_count);
    APPEND(view->pictures, view->picture_count, png);
}

/* Named by content, so that the page loads only the sheets that have changed. */
static json_t *address_of(void *view, struct bytes png) {
    json_t *address = json_sprintf("/sheets/%016" PRIx64 ".png", project_hash(png));
    offer_picture(view, address, png);
    return address;
}

json_t *view_animation(struct view *view, const struct part *part, const struct view *before) {
    if (!part->emoji)
        return json_null();
    const struct part *old = before ? parts_find(&before->parts, part->id) : NULL;
    if (is_unchanged(view, part, before, old)) {
        json_t *animation = json_object_get(old->shown, "animation"), *address;
        size_t i;
        /* The glyphs are shared, so they outlast the view before. */
        json_array_foreach(json_object_get(animation, "pages"), i, address) {
            offer_picture(view, address, page_data_page(&view->build.pack, part->emoji, (int)i));
        }
        return json_incref(animation);
    }
    return page_data_animation(&view->build.pack, part->emoji, part->picture_warnings,
                               has_background(view, part), (struct addresser){address_of, view});
}

struct bytes view_picture(const struct view *view, const char *address) {
    size_t at;
    return strmap_get(&view->addresses, address, &at) ? view->pictures[at] : (struct bytes){0};
}
