#include "client/model/font.h"

#include "base/util/json.h"
#include "base/util/text.h"
#include "base/util/utf8.h"

#include <fnmatch.h>

enum { DEFAULT_HEIGHT = 8, LARGEST_CELL = 256 };

struct loader {
    const struct pack *assets;
    const char *file;
    struct font_entry **entries;
    struct diag *diag;
};

static int inked_width(const struct image *picture) {
    for (int x = picture->width - 1; x >= 0; x--) {
        for (int y = 0; y < picture->height; y++) {
            if (image_row(picture, y)[x].a != 0) {
                return x + 1;
            }
        }
    }
    return 0;
}

struct glyph glyph_of_picture(const struct image *picture, int height, int ascent) {
    float scale = (float)height / (float)picture->height;
    int whole_units = (int)(0.5 + (double)((float)inked_width(picture) * scale));
    return (struct glyph){.picture = *picture,
                          .width = (float)picture->width * scale,
                          .advance = (float)(whole_units + 1),
                          .height = height,
                          .ascent = ascent};
}

const struct glyph *fonts_find(const struct font_entry *entries, const char *file, uint32_t character) {
    for (; entries; entries = entries->next) {
        if (entries->character == character && text_equal(entries->file, file)) {
            return &entries->glyph;
        }
    }
    return NULL;
}

/* The first provider to hold a character keeps it. */
static void add_glyph(const struct loader *loader, uint32_t character, struct glyph glyph) {
    if (!fonts_find(*loader->entries, loader->file, character)) {
        struct font_entry *entry = arena_alloc(loader->assets->arena, 1, sizeof *entry);
        *entry = (struct font_entry){loader->file, character, glyph, *loader->entries};
        *loader->entries = entry;
    }
}

static int count_characters(const char *text) {
    int count = 0;
    for (; text && *text; count++) {
        utf8_next(&text);
    }
    return count;
}

static bool load_bitmap(const struct loader *loader, const json_t *provider) {
    const char *id = json_get_string(provider, "file");
    const json_t *rows = json_object_get(provider, "chars");
    const json_t *height_value = json_object_get(provider, "height");
    const json_t *ascent_value = json_object_get(provider, "ascent");
    int columns = count_characters(json_string_value(json_array_get(rows, 0)));
    int height = json_int_or(height_value, DEFAULT_HEIGHT);
    int ascent = json_int_or(ascent_value, 0);
    if (!id || columns == 0 || !json_is_integer(ascent_value) || ascent > height ||
        (height_value && !json_is_integer(height_value))) {
        return diag_error(loader->diag, "%s has a bad bitmap provider", loader->file);
    }
    const struct image *image =
        pack_image(loader->assets, pack_path_of(loader->assets, id, "textures/", ""), loader->diag);
    if (!image) {
        return false;
    }
    struct rect cell = {0, 0, image->width / columns, image->height / (int)json_array_size(rows)};
    if (rect_is_empty(cell) || cell.width > LARGEST_CELL || cell.height > LARGEST_CELL) {
        return diag_error(loader->diag, "a glyph of %s does not fit the atlas", id);
    }
    for (size_t row = 0; row < json_array_size(rows); row++, cell.y += cell.height) {
        const char *text = json_string_value(json_array_get(rows, row));
        if (!text || count_characters(text) != columns) {
            return diag_error(loader->diag, "%s has rows of unequal length", loader->file);
        }
        for (cell.x = 0; *text; cell.x += cell.width) {
            struct image picture = image_view(image, cell);
            add_glyph(loader, utf8_next(&text), glyph_of_picture(&picture, height, ascent));
        }
    }
    return true;
}

static bool load_spaces(const struct loader *loader, json_t *advances) {
    if (!json_is_object(advances)) {
        return diag_error(loader->diag, "%s has a space provider without advances", loader->file);
    }
    const char *text = NULL;
    json_t *advance = NULL;
    json_object_foreach(advances, text, advance) {
        if (count_characters(text) != 1 || !json_is_number(advance)) {
            return diag_error(loader->diag, "%s has a bad space", loader->file);
        }
        const char *character = text;
        add_glyph(loader, utf8_next(&character),
                  (struct glyph){.advance = (float)json_number_value(advance)});
    }
    return true;
}

static bool load_provider(const struct loader *loader, const json_t *provider) {
    const char *type = json_get_string(provider, "type");
    if (type && text_equal(type, "bitmap")) {
        return load_bitmap(loader, provider);
    }
    if (type && text_equal(type, "space")) {
        return load_spaces(loader, json_object_get(provider, "advances"));
    }
    return diag_error(loader->diag, "%s has a provider that the model does not know", loader->file);
}

static bool load_font(const struct loader *loader) {
    json_t *font = pack_json(loader->assets, loader->file, loader->diag);
    const json_t *providers = json_object_get(font, "providers");
    bool loaded = json_is_array(providers) || diag_error(loader->diag, "%s has no providers", loader->file);
    for (size_t i = 0; loaded && i < json_array_size(providers); i++) {
        loaded = load_provider(loader, json_array_get(providers, i));
    }
    json_decref(font);
    return loaded;
}

bool fonts_load(const struct pack *assets, struct font_entry **entries, struct diag *diag) {
    for (const struct pack_file *file = assets->files; file; file = file->next) {
        if (fnmatch("assets/*/font/*.json", file->path, FNM_PATHNAME | FNM_LEADING_DIR) == 0 &&
            !load_font(&(struct loader){assets, file->path, entries, diag})) {
            return false;
        }
    }
    return true;
}
