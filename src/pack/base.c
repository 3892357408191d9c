#include "pack/base.h"

#include "base/path.h"
#include "base/text.h"
#include "pack/font.h"
#include "pack/format_range.h"
#include "pack/overlays.h"
#include "pack/pack_view.h"
#include "pack/resource_path.h"

#include <string.h>

static bool is_text_shader(const char *path) {
    static const char *const programs[] = {"rendertype_text.", "rendertype_text_see_through.", "text."};
    const char *part = resource_part(path), *folder = SHADER_FOLDER "/core/";
    for (size_t i = 0; i < COUNT_OF(programs) && part && text_starts_with(part, folder); i++)
        if (text_starts_with(part + strlen(folder), programs[i]))
            return true;
    return false;
}

/* People zip the pack's folder as often as its contents. */
static const char *wrapper_of(const struct fileset *files, struct arena *arena) {
    for (size_t i = 0; i < files->count && !fileset_find(files, "pack.mcmeta"); i++) {
        const char *path = files->files[i].path;
        size_t length = strcspn(path, "/\\");
        if (path[length] && text_equal(path + length + 1, "pack.mcmeta"))
            return arena_format(arena, "%.*s/", (int)length, path);
    }
    return "";
}

static bool check_overlay_entries(const json_t *meta, struct diag *diag) {
    const json_t *entries = json_object_get(json_object_get(meta, "overlays"), "entries");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        struct format_range range;
        bool has_range = format_range_read_overlay(entry, &range);
        if (!pack_view_is_overlay_name(json_get_string(entry, "directory")) || !has_range ||
            format_compare(range.low, range.high) > 0)
            return diag_error(diag,
                              "overlay %zu in its pack.mcmeta lacks a valid `directory` or range of formats; "
                              "correct that entry",
                              i + 1);
    }
    return true;
}

static bool check_json(const struct file *file, struct diag *diag) {
    json_error_t error;
    json_t *root = json_parse(file->bytes, &error);
    bool ok = root || diag_error(diag, "its %s is not valid JSON at line %d (%s); correct it", file->path,
                                 error.line, error.text);
    if (ok && font_is_file(file->path))
        ok = json_is_array(json_object_get(root, "providers")) ||
             diag_error(diag, "its %s has no `providers` list; correct or remove it", file->path);
    else if (ok)
        ok = json_is_object(root) ? check_overlay_entries(root, diag)
                                  : diag_error(diag, "its pack.mcmeta is not a JSON object; correct it");
    json_decref(root);
    return ok;
}

static bool check_files(const struct fileset *base, const struct pack_spec *spec, struct diag *diag) {
    bool ok = true, has_resources = false;
    const char *shader = NULL;
    for (size_t i = 0; i < base->count; i++) {
        const struct file *file = &base->files[i];
        has_resources = has_resources || resource_part(file->path) || text_equal(file->path, "pack.mcmeta");
        if (font_is_file(file->path) || text_equal(file->path, "pack.mcmeta"))
            ok = check_json(file, diag) && ok;
        if (!shader && is_text_shader(file->path))
            shader = file->path;
    }
    if (!has_resources)
        return diag_error(
            diag,
            "this is not a resource pack, as it has no pack.mcmeta and no assets folder; check the path");
    if (shader && !spec->include_only)
        return diag_error(
            diag,
            "it has a text shader of its own, %s, and only one can win; remove it, or set `shaders: "
            "include` and add the lines in docs/other-shaders.md to that shader",
            shader);
    return ok;
}

bool base_adopt(struct fileset *base, struct fileset *as_read, const struct pack_spec *spec,
                struct diag *diag) {
    *base = (struct fileset){.arena = as_read->arena};
    as_read->arena = (struct arena){0};
    const char *wrapper = wrapper_of(as_read, &base->arena);
    for (size_t i = 0; i < as_read->count; i++) {
        /* Some Windows tools write backslashes, which the client would not find. */
        const char *path = arena_keep(&base->arena, text_replace(as_read->files[i].path, "\\", "/"));
        path += text_starts_with(path, "./") ? 2 : 0;
        if (!path_is_contained(path))
            return diag_error(diag,
                              "the entry \"%.200s\" points outside the pack, so the pack is not safe to use; "
                              "remove that entry",
                              path);
        if (text_starts_with(path, wrapper) && !text_starts_with(path, "__MACOSX/"))
            fileset_put(base, as_read->files[i].bytes, "%s", path + strlen(wrapper));
    }
    return check_files(base, spec, diag);
}

struct font_visit {
    const char *font; /* the path of the font being visited, from "assets/" on */
    void *context;
};

static void visit_fonts(const struct fileset *base, void (*visit)(void *font_visit, uint32_t character),
                        void *context) {
    for (size_t i = 0; i < base->count; i++) {
        if (!font_is_file(base->files[i].path))
            continue;
        json_error_t error;
        json_t *font = json_parse(base->files[i].bytes, &error);
        const json_t *providers = json_object_get(font, "providers");
        struct font_visit font_visit = {resource_part(base->files[i].path), context};
        for (size_t k = 0; k < json_array_size(providers); k++)
            font_visit_characters(json_array_get(providers, k), visit, &font_visit);
        json_decref(font);
    }
}

static void reserve(void *font_visit, uint32_t character) {
    lock_avoid(((struct font_visit *)font_visit)->context, character);
}

void base_reserve_characters(const struct fileset *base, struct lock *lock) {
    visit_fonts(base, reserve, lock);
}

static void record(void *font_visit, uint32_t character) {
    const struct font_visit *visit = font_visit;
    char *key = mem_format("%s %X", visit->font, character);
    strmap_put(visit->context, key, 0);
    free(key);
}

static bool check_emoji(const struct pack *pack, const struct emoji *emoji, const struct strmap *drawn,
                        struct arena *arena, struct diag *diag) {
    const struct animation_spec *spec = emoji->spec;
    const char *font = resource_path(arena, spec->font, "font", ".json");
    for (int page = -1; page < emoji->sheet->facts.pages; page++) {
        uint32_t character = page < 0 ? emoji->characters->space : emoji->characters->pages[page];
        if (strmap_get(drawn, arena_format(arena, "%s %X", font, character), NULL))
            return diag_error_at(
                diag, spec_place(spec, KEY_CHAR),
                "the base pack draws U+%04X too, which \"%s\" has by its `char` or in the lock file; "
                "give one of them another character, or take `%s` out of the lock file",
                character, spec->name, spec->id);
        const char *texture = page < 0 ? "" : emoji_texture(arena, pack->spec->namespace, emoji, page);
        if (fileset_find(&pack->base, texture))
            return diag_error_at(diag, spec_place(spec, KEY_NAME),
                                 "the base pack has %s too; rename \"%s\", or set another `namespace`",
                                 texture, spec->name);
    }
    return true;
}

bool base_check_clashes(const struct pack *pack, struct diag *diag) {
    struct strmap drawn = {0};
    struct arena arena = {0};
    visit_fonts(&pack->base, record, &drawn);
    bool ok = true;
    for (size_t i = 0; i < pack->count && pack->base.count; i++)
        ok = check_emoji(pack, &pack->emoji[i], &drawn, &arena, diag) && ok;
    arena_free(&arena);
    strmap_free(&drawn);
    return ok;
}
