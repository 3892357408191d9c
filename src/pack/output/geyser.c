/* A .mcpack that shows Bedrock players a still of each emoji, under the characters that Java has. */
#include "base/util/template.h"
#include "base/util/zip_write.h"
#include "pack/output/bedrock_font.h"
#include "pack/output/plugins.h"
#include "picture/clip/resample.h"

#include <inttypes.h>
#include <xxhash.h>

/* What CraftEngine sends for a <shift>, which stands between an emoji's pages. */
#define FIRST_CRAFTENGINE_SHIFT 0xF800
#define LAST_CRAFTENGINE_SHIFT 0xF844

struct stills {
    struct bedrock_font *font;
    struct bedrock_glyph *glyphs; /* for each emoji; unused if Bedrock cannot show it */
    struct diag *diag;
    bool is_check; /* only the warnings count, so each still is one blank pixel */
};

static struct image draw_still(const struct emoji *emoji, int width, int height) {
    struct image still = sheet_still(emoji->sheet), picture = image_new(width, height);
    if (!still.pixels)
        return picture;
    bool keeps_blocks = emoji->spec->sheet.filter == FILTER_NEAREST || still.height <= height;
    struct resampler *resampler =
        resampler_new(image_bounds(&still), width, height, keeps_blocks ? NULL : kernels_best());
    image_paste(&picture, 0, 0, resampler_run(resampler, &(struct frame){.image = still}));
    resampler_free(resampler);
    image_free(&still);
    return picture;
}

static struct bedrock_glyph make_still(const struct stills *stills, const struct emoji *emoji) {
    const struct sheet *sheet = emoji->sheet;
    int width = sheet_advance(sheet) > 1 ? sheet_advance(sheet) - 1 : 1;
    struct bedrock_box java = {width, sheet->facts.height, emoji_ascent(emoji)}, box = bedrock_box_fit(java);
    if (box.width != java.width || box.height != java.height || box.ascent != java.ascent)
        diag_warning_at(
            stills->diag, spec_place(emoji->spec, KEY_HEIGHT),
            "\"%s\" is too large for Bedrock, or too far from its line, so it shows there at %dx%d "
            "and not %dx%d; lower its `height`, or bring `ascent` nearer the middle",
            emoji->spec->name, box.width, box.height, java.width, java.height);
    struct image picture = stills->is_check ? image_new(1, 1) : draw_still(emoji, box.width, box.height);
    return (struct bedrock_glyph){true, picture, box.ascent};
}

/* Warns, and returns false, if the character cannot be had. Those that draw nothing can be shared. */
static bool claim(struct stills *stills, const struct emoji *emoji, uint32_t character, bool is_blank) {
    const struct animation_spec *spec = emoji->spec;
    struct bedrock_glyph *glyph = bedrock_font_glyph(stills->font, character);
    if (glyph && (!glyph->used || (is_blank && !glyph->picture.pixels))) {
        glyph->used = true;
        return true;
    }
    if (!glyph)
        diag_warning_at(stills->diag, spec_place(spec, KEY_CHAR),
                        "Bedrock cannot show \"%s\" as it should, as it uses U+%04X and a pack can only draw "
                        "U+%X to U+%X there; give it a `char` among those, or use fewer `pages` in this pack",
                        spec->name, character, BEDROCK_FIRST_CHARACTER, BEDROCK_LAST_CHARACTER);
    else
        diag_warning_at(
            stills->diag, spec_place(spec, KEY_CHAR),
            "Bedrock cannot show \"%s\", as it has no fonts and another emoji is U+%04X too; give "
            "it another `char`",
            spec->name, character);
    return false;
}

static void add_emoji(struct stills *stills, const struct emoji *emoji, struct bedrock_glyph *still) {
    const struct characters *characters = emoji->characters;
    if (emoji_is_sprite(emoji))
        diag_warning_at(stills->diag, spec_place(emoji->spec, KEY_MODE),
                        "Bedrock cannot show \"%s\", as Geyser turns a sprite into its name; use `mode: "
                        "timeline` for a still there",
                        emoji->spec->name);
    if (!claim(stills, emoji, characters->pages[0], false))
        return;
    *still = *bedrock_font_glyph(stills->font, characters->pages[0]) = make_still(stills, emoji);
    for (int page = 1; page < emoji->sheet->facts.pages; page++)
        if (!claim(stills, emoji, characters->spaces[page], true) ||
            !claim(stills, emoji, characters->pages[page], true))
            return;
}

static void add_if_free(struct stills *stills, uint32_t character, struct bedrock_glyph glyph) {
    struct bedrock_glyph *place = bedrock_font_glyph(stills->font, character);
    if (place && !place->used)
        *place = glyph;
}

/* Old text shows the whole picture for the character that it starts with. */
static void add_old_text(struct stills *stills, const struct emoji *emoji, struct bedrock_glyph still) {
    for (size_t i = 0; i < emoji->characters->old_count; i++) {
        const struct old_character *old = &emoji->characters->old[i];
        bool starts = emoji_starts_with(emoji, old);
        add_if_free(stills, old->character, starts ? still : (struct bedrock_glyph){.used = true});
    }
}

/* Without `files`, it only warns. */
static void write_font(struct fileset *files, const struct pack *pack, struct diag *diag) {
    struct stills stills = {mem_alloc(1, sizeof *stills.font), mem_alloc(pack->count, sizeof *stills.glyphs),
                            diag, .is_check = !files};
    bool shifts = false;
    for (size_t i = 0; i < pack->count; i++) {
        add_emoji(&stills, &pack->emoji[i], &stills.glyphs[i]);
        shifts = shifts || (pack->emoji[i].sheet->facts.pages > 1 && pack->spec->plugins[PLUGIN_CRAFTENGINE]);
    }
    for (size_t i = 0; i < pack->count; i++)
        add_old_text(&stills, &pack->emoji[i], stills.glyphs[i]);
    for (uint32_t shift = FIRST_CRAFTENGINE_SHIFT; shifts && shift <= LAST_CRAFTENGINE_SHIFT; shift++)
        add_if_free(&stills, shift, (struct bedrock_glyph){.used = true});
    if (files)
        bedrock_font_write(files, stills.font);
    for (size_t i = 0; i < pack->count; i++)
        image_free(&stills.glyphs[i].picture);
    free(stills.glyphs);
    free(stills.font);
}

/* Clients cache a pack by its UUIDs, so they follow from the content. Each has the form of version 4. */
static const char *uuid_of(struct arena *arena, struct bytes content, XXH64_hash_t seed) {
    XXH128_hash_t hash = XXH3_128bits_withSeed(content.data, content.size, seed);
    return arena_format(arena, "%08x-%04x-4%03x-%04x-%012" PRIx64, (unsigned)(hash.high64 >> 32),
                        (unsigned)(hash.high64 >> 16 & 0xFFFF), (unsigned)(hash.high64 & 0xFFF),
                        (unsigned)(hash.low64 >> 50 | 0x8000), hash.low64 & UINT64_C(0xFFFFFFFFFFFF));
}

static const char *quoted(struct arena *arena, const char *text) {
    json_t *string = json_text(text);
    const char *result = arena_keep(arena, mem_check(json_dumps(string, JSON_ENCODE_ANY)));
    json_decref(string);
    return result;
}

static void write_manifest(struct fileset *files, const struct pack_spec *spec) {
    struct arena *arena = &files->arena;
    const char *name = quoted(arena, spec->name), *description = quoted(arena, pack_description(spec));
    struct buffer content = {0}, manifest = {0};
    buffer_format(&content, "%s%s", name, description);
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->files[i];
        buffer_format(&content, "%s %zu ", file->path, file->bytes.size);
        buffer_add(&content, file->bytes.data, file->bytes.size);
    }
    template_fill(&manifest, "templates/geyser/manifest.json",
                  SLOTS({"name", name}, {"description", description},
                        {"pack_uuid", uuid_of(arena, buffer_bytes(&content), 0)},
                        {"module_uuid", uuid_of(arena, buffer_bytes(&content), 1)}));
    fileset_put(files, fileset_own(files, &manifest), "manifest.json");
    buffer_free(&content);
}

void geyser_check_pack(const struct pack *pack, struct diag *diag) {
    write_font(NULL, pack, diag);
}

void geyser_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    struct fileset contents = {0};
    struct buffer zip = {0};
    struct diag told_by_check = {0};
    write_font(&contents, pack, &told_by_check);
    diag_free(&told_by_check);
    if (pack->icon.size)
        fileset_put(&contents, pack->icon, "pack_icon.png");
    write_manifest(&contents, pack->spec);
    zip_write(&contents, &zip, diag);
    fileset_put(files, fileset_own(files, &zip), "packs/%s.mcpack", pack->spec->name);
    fileset_free(&contents);
}
