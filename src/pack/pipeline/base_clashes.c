#include "pack/pipeline/base_clashes.h"

#include "base/util/utf8.h"
#include "game/releases/font.h"
#include "game/releases/own_shaders.h"

#define DEEPEST_REFERENCE 32

struct font_visit {
    const char *font; /* the path of the font being visited, from "assets/" on */
    void *context;
};

static void visit_fonts(const struct fileset *base, void (*visit)(void *font_visit, uint32_t character),
                        void *context) {
    for (size_t i = 0; i < base->count; i++) {
        json_error_t error;
        json_t *providers =
            font_is_file(base->files[i].path) ? font_read_providers(base->files[i].bytes, &error) : NULL;
        struct font_visit font_visit = {resource_part(base->files[i].path), context};
        for (size_t k = 0; k < json_array_size(providers); k++)
            font_visit_characters(json_array_get(providers, k), NULL, visit, &font_visit);
        json_decref(providers);
    }
}

static void reserve(void *font_visit, uint32_t character) {
    lock_avoid(((struct font_visit *)font_visit)->context, character);
}

struct reach {
    const struct fileset *base;
    struct strmap
        first_copy;    /* from a path that starts with "assets/" to a file, in the root or in an overlay */
    size_t *next_copy; /* for each file; SIZE_MAX after the last */
    struct strmap entered;
    struct lock *lock;
    struct arena arena;
};

/* `provider` is the one that names the path; NULL for an emoji's own font. */
static void reserve_reached(struct reach *reach, const char *path, const json_t *provider, int depth) {
    size_t first = SIZE_MAX;
    if (depth < DEEPEST_REFERENCE && strmap_add(&reach->entered, path))
        strmap_get(&reach->first_copy, path, &first);
    for (size_t i = first; i != SIZE_MAX; i = reach->next_copy[i]) {
        const struct file *file = &reach->base->files[i];
        json_error_t error;
        json_t *providers = font_is_file(path) ? font_read_providers(file->bytes, &error) : NULL;
        font_visit_characters(provider, file, reserve, &(struct font_visit){path, reach->lock});
        for (size_t k = 0; k < json_array_size(providers); k++) {
            const json_t *inner = json_array_get(providers, k);
            const char *named =
                font_provider_is(inner, "bitmap") ? NULL : font_provider_path(&reach->arena, inner);
            if (named)
                reserve_reached(reach, named, inner, depth + 1);
        }
        json_decref(providers);
    }
}

void base_reserve_characters(const struct fileset *base, const struct manifest *manifest, struct lock *lock) {
    visit_fonts(base, reserve, lock);
    /* An icon font may fill the whole private area, so a TTF counts only where an emoji's font leads to it.
     */
    struct reach reach = {base, .next_copy = mem_alloc(base->count, sizeof(size_t)), .lock = lock};
    for (size_t i = 0; i < base->count; i++) {
        if (!text_starts_with(resource_local(base->files[i].path), "font/"))
            continue;
        reach.next_copy[i] = SIZE_MAX;
        strmap_get(&reach.first_copy, resource_part(base->files[i].path), &reach.next_copy[i]);
        strmap_put(&reach.first_copy, resource_part(base->files[i].path), i);
    }
    for (size_t i = 0; i < manifest->count && reach.first_copy.count; i++)
        reserve_reached(&reach, resource_path(&reach.arena, manifest->animations[i].font, "font", ".json"),
                        NULL, 0);
    free(reach.next_copy);
    strmap_free(&reach.first_copy);
    strmap_free(&reach.entered);
    arena_free(&reach.arena);
}

static void record(void *font_visit, uint32_t character) {
    const struct font_visit *visit = font_visit;
    char *key = mem_format("%s %X", visit->font, character);
    strmap_put(visit->context, key, 0);
    free(key);
}

static bool base_draws(const struct strmap *drawn, const char *font, uint32_t character,
                       struct arena *arena) {
    return strmap_get(
        drawn, arena_format(arena, "%s %X", resource_path(arena, font, "font", ".json"), character), NULL);
}

static bool check_emoji(const struct pack *pack, const struct emoji *emoji, const struct strmap *drawn,
                        struct arena *arena, struct diag *diag) {
    const struct animation_spec *spec = emoji->spec;
    if (fileset_find(&pack->base, SHADER_INCLUDE) &&
        fileset_find(&pack->base, emoji_texture(arena, pack->spec->namespace, emoji, 0)))
        return diag_error_at(diag, pack->spec->base_place,
                             "the base pack holds \"%s\" already, so the build reads its own last result; "
                             "name the pack as it was "
                             "without the emoji, or run `packgen patch` on this one",
                             spec->name);
    for (const char *text = emoji_text(arena, emoji); *text;) {
        uint32_t character = utf8_next(&text);
        if (base_draws(drawn, spec->font, character, arena))
            return diag_error_at(
                diag, spec_place(spec, KEY_CHAR),
                "the base pack draws U+%04X too, which \"%s\" has by its `char` or in the lock file; "
                "give one of them another character, or take `%s` out of the lock file",
                character, spec->name, spec->id);
    }
    for (int page = 0, count = emoji_picture_count(emoji); page < count; page++) {
        const char *texture = emoji_texture(arena, pack->spec->namespace, emoji, page);
        if (fileset_find(&pack->base, texture))
            return diag_error_at(diag, spec_place(spec, KEY_NAME),
                                 "the base pack has %s too; rename \"%s\", or set another `namespace`",
                                 texture, spec->name);
    }
    return true;
}

static void warn_of_old_text(const struct emoji *emoji, const struct strmap *drawn, struct arena *arena,
                             struct diag *diag) {
    for (size_t i = 0; i < emoji->characters->old_count; i++) {
        const struct old_character *old = &emoji->characters->old[i];
        if (!base_draws(drawn, old->font, old->character, arena))
            continue;
        diag_warning_at(
            diag, spec_place(emoji->spec, KEY_NAME),
            "the base pack draws U+%04X too, which older signs and books hold for \"%s\", so they may "
            "show the wrong picture; give the base's another character",
            old->character, emoji->spec->name);
        return;
    }
}

/* A font that cannot be read cannot be added to, and packgen's would replace it. */
static bool check_fonts(const struct pack *pack, struct arena *arena, struct diag *diag) {
    struct strmap ours = {0};
    for (size_t i = 0; i < pack->count; i++) {
        strmap_add(&ours, resource_path(arena, pack->emoji[i].spec->font, "font", ".json"));
        if (text_equal(pack->emoji[i].spec->font, DEFAULT_FONT))
            strmap_add(&ours, resource_path(arena, "uniform", "font", ".json"));
    }
    size_t errors = diag->errors;
    for (size_t i = 0; i < pack->base.count; i++) {
        const struct file *file = &pack->base.files[i];
        if (!font_is_file(file->path) || !strmap_get(&ours, resource_part(file->path), NULL))
            continue;
        json_error_t error;
        json_t *providers = font_read_providers(file->bytes, &error);
        if (!providers)
            diag_error_at(diag, pack->spec->base_place,
                          "%s: its %s is not valid JSON for a font at line %d (%s), so emoji cannot be added "
                          "to it; correct or remove it",
                          pack->spec->base_path, file->path, error.line, error.text);
        json_decref(providers);
    }
    strmap_free(&ours);
    return diag->errors == errors;
}

bool base_check_clashes(const struct pack *pack, struct diag *diag) {
    struct strmap drawn = {0};
    struct arena arena = {0};
    visit_fonts(&pack->base, record, &drawn);
    bool ok = !pack->base.count || check_fonts(pack, &arena, diag);
    for (size_t i = 0; i < pack->count && pack->base.count; i++) {
        ok = check_emoji(pack, &pack->emoji[i], &drawn, &arena, diag) && ok;
        warn_of_old_text(&pack->emoji[i], &drawn, &arena, diag);
    }
    arena_free(&arena);
    strmap_free(&drawn);
    return ok;
}
