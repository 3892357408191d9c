#include "pack/output/pack.h"

#include "base/util/utf8.h"

bool pack_needs_shaders(const struct pack *pack) {
    for (size_t i = 0; i < pack->count; i++)
        if (!emoji_is_sprite(&pack->emoji[i]))
            return true;
    return !pack->count;
}

bool pack_has_stills_overlay(const struct pack *pack) {
    for (size_t i = 0; !pack->spec->animate_newer && i < pack->count; i++)
        if (pack->emoji[i].sheet->glyphs->still.size)
            return true;
    return false;
}

size_t pack_atlas_bytes(const struct pack *pack) {
    size_t bytes = 0;
    for (size_t i = 0; i < pack->count; i++)
        bytes += sheet_atlas_bytes(pack->emoji[i].sheet);
    return bytes;
}

const char *pack_url(struct arena *arena, const struct pack *pack) {
    return pack->spec->url ? arena_keep(arena, text_replace(pack->spec->url, SHA1_SLOT, pack->sha1)) : NULL;
}

static bool claim_images(const struct pack *pack, size_t index, struct strmap *owners, struct diag *diag) {
    const struct emoji *emoji = &pack->emoji[index];
    struct arena arena = {0};
    bool ok = true;
    for (int page = 0; ok && page < emoji_picture_count(emoji); page++) {
        const char *image = emoji_image(&arena, emoji, page);
        size_t owner;
        if (strmap_get(owners, image, &owner)) {
            const struct animation_spec *other = pack->emoji[owner].spec;
            ok = diag_error_at(diag, spec_place(emoji->spec->image ? emoji->spec : other, KEY_IMAGE),
                               "\"%s\" and \"%s\" both have a picture called %s; choose another `image`",
                               other->name, emoji->spec->name, image);
        }
        strmap_put(owners, image, index);
    }
    arena_free(&arena);
    return ok;
}

bool pack_check_images(const struct pack *pack, struct diag *diag) {
    struct strmap owners = {0};
    bool ok = true;
    for (size_t i = 0; i < pack->count; i++)
        ok = claim_images(pack, i, &owners, diag) && ok;
    strmap_free(&owners);
    return ok;
}

void pack_list_permissions(const struct pack *pack, permission_of *translate, struct strings *permissions) {
    struct strmap seen = {0};
    struct arena arena = {0};
    for (size_t i = 0; i < pack->count; i++) {
        const struct animation_spec *spec = pack->emoji[i].spec;
        const char *permission = translate ? translate(&arena, spec) : spec->permission;
        if (spec->keyword_count && permission && strmap_add(&seen, permission))
            strings_add(permissions, mem_string(permission));
    }
    arena_free(&arena);
    strmap_free(&seen);
}

bool emoji_is_sprite(const struct emoji *emoji) {
    return emoji->sheet->sprite.size;
}

int emoji_ascent(const struct emoji *emoji) {
    return spec_ascent(emoji->spec, emoji->sheet->facts.height);
}

bool emoji_has_old_text(const struct emoji *emoji) {
    for (size_t i = 0; i < emoji->characters->old_count; i++)
        if (emoji->characters->old[i].page == emoji->sheet->facts.pages)
            return true;
    return false;
}

bool emoji_starts_with(const struct emoji *emoji, const struct old_character *old) {
    return old->page == 0 || old->page == emoji->sheet->facts.pages;
}

int emoji_picture_count(const struct emoji *emoji) {
    return emoji->sheet->facts.pages + emoji_has_old_text(emoji);
}

const struct sheet_glyph *emoji_picture(const struct emoji *emoji, int page) {
    return page < emoji->sheet->facts.pages ? &emoji->sheet->glyphs[page] : emoji->one_page->glyphs;
}

const char *emoji_image(struct arena *arena, const struct emoji *emoji, int page) {
    const char *first = arena_keep(arena, spec_image(emoji->spec));
    if (page == emoji->sheet->facts.pages)
        return arena_format(arena, "%s_one_page", first);
    return page ? arena_format(arena, "%s_%d", first, page + 1) : first;
}

const char *emoji_file(struct arena *arena, const struct emoji *emoji, int page) {
    return arena_format(arena, SHEET_FOLDER "/%s.png", emoji_image(arena, emoji, page));
}

const char *emoji_texture(struct arena *arena, const char *namespace, const struct emoji *emoji, int page) {
    return arena_format(arena, "assets/%s/textures/%s", namespace, emoji_file(arena, emoji, page));
}

const char *emoji_sprite_file(struct arena *arena, const struct emoji *emoji) {
    return arena_format(arena, SPRITE_FOLDER "/%s.png", emoji_image(arena, emoji, 0));
}

const char *emoji_sprite_id(struct arena *arena, const char *namespace, const struct emoji *emoji) {
    return arena_format(arena, "%s:anim/%s", namespace, emoji_image(arena, emoji, 0));
}

const char *emoji_color(struct arena *arena, const struct emoji *emoji) {
    return emoji->spec->sheet.g ? arena_format(arena, "#fd%02x00", emoji->spec->sheet.g) : NULL;
}

const char *emoji_text(struct arena *arena, const struct emoji *emoji) {
    struct buffer text = {0};
    for (int page = 0; page < emoji->sheet->facts.pages; page++) {
        if (page)
            utf8_add(&text, emoji->characters->spaces[page]);
        utf8_add(&text, emoji->characters->pages[page]);
    }
    return arena_keep(arena, buffer_take(&text));
}

const char *character_text(struct arena *arena, uint32_t character) {
    struct buffer text = {0};
    utf8_add(&text, character);
    return arena_keep(arena, buffer_take(&text));
}
