#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "game/releases/font.h"
#include "game/releases/game_assets.h"
#include "game/releases/resource_path.h"
#include "game/verify/checks.h"

#include <string.h>

#define DEFAULT_HEIGHT 8
#define DEFAULT_FONT_PATH "assets/minecraft/font/default.json"

struct font_check {
    struct verifier *verifier;
    const struct file *file;
    bool has_sheets;
    struct strmap *sheets; /* the paths of those drawn, across all fonts */
    struct strmap pages;   /* the timing and number of each timeline page that the font has */
};

static size_t count_characters(const char *text, size_t length) {
    size_t count = 0;
    for (const char *end = text + length; text < end; count++)
        utf8_next(&text);
    return count;
}

/* 0 unless every row is a string of the same length. */
static size_t count_columns(const json_t *rows) {
    size_t columns = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        size_t count =
            json_is_string(row) ? count_characters(json_string_value(row), json_string_length(row)) : 0;
        if (!count || (i && count != columns))
            return 0;
        columns = count;
    }
    return columns;
}

static const char *fault_of_bitmap(const json_t *provider) {
    const json_t *ascent = json_object_get(provider, "ascent");
    if (!json_get_string(provider, "file") || !count_columns(json_object_get(provider, "chars")) ||
        !json_is_number(ascent))
        return MESSAGE("it lacks `file`, `ascent` or even rows of `chars`");
    return json_int_or(ascent, 0) > json_int_or(json_object_get(provider, "height"), DEFAULT_HEIGHT)
               ? MESSAGE("it has `ascent` above `height`")
               : NULL;
}

static const char *fault_of_spaces(json_t *advances) {
    const char *key;
    json_t *value;
    json_object_foreach(advances, key, value) {
        if (count_characters(key, strlen(key)) != 1 || !json_is_number(value))
            return MESSAGE("it has an advance that is not one character and a number");
    }
    return json_is_object(advances) ? NULL : MESSAGE("it has no `advances`");
}

/* Why the client cannot parse the provider; NULL if it can. */
static const char *fault_of_provider(const json_t *provider, struct arena *arena) {
    const char *type = json_get_string(provider, "type");
    const char *key = font_provider_is(provider, "reference") ? "id"
                      : font_provider_is(provider, "unihex")  ? "hex_file"
                                                              : "file";
    const char *id = json_get_string(provider, key);
    if (!type)
        return json_is_null(provider) ? MESSAGE("it is empty, as after a stray comma")
                                      : MESSAGE("it has no `type`");
    if (text_equal(type, "space"))
        return fault_of_spaces(json_object_get(provider, "advances"));
    if (!text_equal(type, "bitmap") && !text_equal(type, "ttf") && text_equal(key, "file"))
        return message_format(arena, "it has the type %.80s, which no release since 1.20 knows", type);
    if (id && !resource_name_is_valid(id))
        return MESSAGE("it has a capital, a space or another character that no id may have");
    if (text_equal(type, "bitmap"))
        return fault_of_bitmap(provider);
    return id ? NULL : message_format(arena, "it has no `%s`", key);
}

static bool check_parses(struct font_check *check, const json_t *providers) {
    struct arena *arena = &check->verifier->view.arena;
    bool parses = true;
    for (size_t i = 0; i < json_array_size(providers); i++) {
        const json_t *provider = json_array_get(providers, i);
        const char *fault = fault_of_provider(provider, arena), *id = json_get_string(provider, "file");
        if (fault)
            verifier_find(check->verifier, check->has_sheets ? EFFECT_STOPS : EFFECT_DROPS, "bad-provider",
                          check->file->path,
                          check->has_sheets
                              ? "provider %zu%s of %s is not valid, as %s, so the client drops that whole "
                                "file with the emoji in it; correct or remove that provider"
                              : "provider %zu%s of %s is not valid, as %s, so the client drops that whole "
                                "file; correct or remove that provider",
                          i + 1, id ? arena_format(arena, " (%.200s)", id) : "", check->file->path, fault);
        parses = parses && !fault;
    }
    return parses;
}

static void find_lost_font(struct font_check *check, const char *kind, const char *path, const char *fault) {
    struct verifier *verifier = check->verifier;
    if (text_equal(resource_part(check->file->path), DEFAULT_FONT_PATH))
        verifier_find(verifier, verifier_total_loss(verifier), kind, path,
                      "the default font cannot load and the client drops all packs, because of %s: %s", path,
                      fault);
    else
        verifier_find(verifier, check->has_sheets ? EFFECT_STOPS : EFFECT_DROPS, kind, path,
                      "the client drops the font of %s, because of %s: %s", check->file->path, path, fault);
}

static const char *timing_of(struct font_check *check, const struct inspection *sheet) {
    return arena_format(&check->verifier->view.arena, "%d %d %d %f", sheet->page_count, sheet->steps,
                        sheet->frame_width, sheet->loop_seconds);
}

static void note_sheet(struct font_check *check, const struct file *file, const struct inspection *sheet) {
    strmap_add(check->sheets, file->path);
    if (!sheet->damage && sheet->mode == MODE_TIMELINE)
        strmap_add(&check->pages,
                   arena_format(&check->verifier->view.arena, "%s %d", timing_of(check, sheet), sheet->page));
}

static void check_bitmap(struct font_check *check, const json_t *provider, const struct file *file) {
    struct verifier *verifier = check->verifier;
    const struct picture *picture = verifier_picture(verifier, file);
    const char *fault = verifier_picture_fault(verifier, picture);
    if (fault) {
        find_lost_font(check, "unreadable-picture", file->path, fault);
        return;
    }
    const json_t *rows = json_object_get(provider, "chars");
    size_t columns = count_columns(rows), glyphs = columns * json_array_size(rows);
    size_t width = glyphs ? (size_t)picture->width / columns : 0,
           height = glyphs ? (size_t)picture->height / json_array_size(rows) : 0;
    if (width > ATLAS_SIDE || height > ATLAS_SIDE)
        verifier_find(
            verifier, EFFECT_DROPS, "oversized-glyph", file->path,
            "%s has oversized glyphs of %zux%zu, which show as boxes; scale them to 256x256 or less",
            file->path, width, height);
    if (picture->sheet.is_signed && glyphs > 1)
        verifier_find(verifier, EFFECT_STOPS, "cut-sheet", file->path,
                      "%s is a sheet, but %s cuts it into several glyphs; give it one character", file->path,
                      check->file->path);
    if (picture->sheet.is_sheet && (picture->sheet.is_signed || glyphs == 1))
        note_sheet(check, file, &picture->sheet);
    verify_sheet(verifier, file);
}

static void check_loads(struct font_check *check, const json_t *provider) {
    const char *path = font_provider_path(&check->verifier->view.arena, provider);
    const struct file *file = path ? pack_view_find(&check->verifier->view, path) : NULL;
    enum game_has stock = path && !file ? game_has_asset(path) : GAME_HAS;
    if (stock == GAME_LACKS)
        find_lost_font(check, "missing-file", path, MESSAGE("it is missing; add it, or remove its provider"));
    else if (stock == GAME_MAY_HAVE)
        verifier_find(check->verifier, EFFECT_NOTE, "game-file", path,
                      "%s is not in the pack, so %s loads only if the game itself has that file; add it if "
                      "it is your own",
                      path, check->file->path);
    else if (file && font_provider_is(provider, "bitmap"))
        check_bitmap(check, provider, file);
}

/* The pages of an emoji take turns, so it blinks if one is lacking. */
static void check_pages(struct font_check *check, const json_t *provider) {
    struct verifier *verifier = check->verifier;
    const char *path =
        font_provider_is(provider, "bitmap") ? font_provider_path(&verifier->view.arena, provider) : NULL;
    const struct file *file = path ? pack_view_find(&verifier->view, path) : NULL;
    const struct inspection *sheet = file ? &verifier_picture(verifier, file)->sheet : NULL;
    if (!sheet || !sheet->is_sheet || sheet->damage || sheet->page_count < 2)
        return;
    const char *timing = timing_of(check, sheet);
    for (int page = 0;
         page < sheet->page_count && page < MAX_PAGES && !strmap_get(&check->pages, timing, NULL); page++)
        if (!strmap_get(&check->pages, arena_format(&verifier->view.arena, "%s %d", timing, page), NULL)) {
            verifier_find(verifier, EFFECT_STOPS, "missing-page", file->path,
                          "%s is one of %d pages, but %s lacks page %d, so the emoji blinks; keep all its "
                          "providers in the merge",
                          file->path, sheet->page_count, check->file->path, page + 1);
            break;
        }
    strmap_add(&check->pages, timing);
}

static void check_font(struct verifier *verifier, const struct file *file, struct strmap *sheets) {
    json_error_t error;
    json_t *providers = font_read_providers(file->bytes, &error);
    struct font_check check = {verifier, file, .sheets = sheets};
    size_t count = json_array_size(providers);
    if (!providers)
        verifier_find(verifier, EFFECT_DROPS, "bad-font", file->path,
                      "%s is not a valid font at line %d (%s), so the client drops it; correct it",
                      file->path, error.line, error.text);
    for (size_t i = 0; i < count && !check.has_sheets; i++)
        check.has_sheets = verifier_draws_sheet(verifier, json_array_get(providers, i));
    if (check_parses(&check, providers)) {
        for (size_t i = 0; i < count; i++)
            check_loads(&check, json_array_get(providers, i));
        for (size_t i = 0; i < count && check.pages.count; i++)
            check_pages(&check, json_array_get(providers, i));
        verify_characters(verifier, file, providers, check.has_sheets);
    }
    strmap_free(&check.pages);
    json_decref(providers);
}

size_t verify_fonts(struct verifier *verifier) {
    const struct fileset *files = verifier->view.files;
    struct strmap sheets = {0};
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->files[i];
        if (font_is_file(file->path) && resource_name_is_valid(resource_part(file->path)) &&
            pack_view_shows(&verifier->view, file))
            check_font(verifier, file, &sheets);
    }
    size_t count = sheets.count;
    strmap_free(&sheets);
    return count;
}
