#include "game/releases/font.h"

#include "base/util/json_lenient.h"
#include "base/util/message.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "game/releases/resource_path.h"
#include "picture/codec/typeface.h"

#include <stdio.h>
#include <string.h>

bool font_is_file(const char *path) {
    return text_starts_with(resource_local(path), "font/") && text_ends_with(path, ".json");
}

json_t *font_read_providers(struct bytes file, json_error_t *error) {
    json_t *font = json_parse_lenient(file, NULL, error), *providers = json_object_get(font, "providers");
    providers = json_is_array(providers) ? json_incref(providers) : NULL;
    if (font && !providers)
        *error = (json_error_t){.line = 1, .text = MESSAGE("it has no `providers` list")};
    json_decref(font);
    return providers;
}

bool font_provider_is(const json_t *provider, const char *type) {
    const char *given = json_get_string(provider, "type");
    return given && text_equal(given, type);
}

const char *font_provider_path(struct arena *arena, const json_t *provider) {
    static const struct {
        const char *type, *key, *folder, *ending;
    } kinds[] = {{"bitmap", "file", "textures", ""},
                 {"ttf", "file", "font", ""},
                 {"reference", "id", "font", ".json"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (font_provider_is(provider, kinds[i].type) && json_get_string(provider, kinds[i].key))
            return resource_path(arena, json_get_string(provider, kinds[i].key), kinds[i].folder,
                                 kinds[i].ending);
    return NULL;
}

static bool lists_its_characters(struct bytes file) {
    json_error_t error;
    json_t *providers = font_read_providers(file, &error);
    bool lists = true;
    for (size_t i = 0; i < json_array_size(providers); i++) {
        const json_t *provider = json_array_get(providers, i);
        lists = lists && !font_provider_is(provider, "ttf") && !font_provider_is(provider, "reference") &&
                !font_provider_is(provider, "unihex");
    }
    json_decref(providers);
    return lists;
}

struct bytes font_merge(struct arena *arena, const struct bytes *old, json_t *providers) {
    struct buffer merged = {0};
    if (old && json_splice_list(*old, "providers", providers, !lists_its_characters(*old), &merged))
        return bytes_of_string(arena_keep(arena, buffer_take(&merged)));
    json_t *font = json_pack("{s:O}", "providers", providers);
    struct bytes printed = json_print(arena, font);
    json_decref(font);
    return printed;
}

static void visit_text(const char *text, size_t length, void (*visit)(void *, uint32_t), void *context) {
    for (const char *end = text + length; text < end;) {
        uint32_t character = utf8_next(&text);
        if (character)
            visit(context, character);
    }
}

struct skipping {
    struct strmap skipped;
    void (*visit)(void *context, uint32_t character);
    void *context;
};

static void note_skipped(void *skipping, uint32_t character) {
    char key[16];
    snprintf(key, sizeof key, "%X", character);
    strmap_add(&((struct skipping *)skipping)->skipped, key);
}

static void visit_unless_skipped(void *context, uint32_t character) {
    const struct skipping *skipping = context;
    char key[16];
    snprintf(key, sizeof key, "%X", character);
    if (!strmap_get(&skipping->skipped, key, NULL))
        skipping->visit(skipping->context, character);
}

/* `texts` is a string, or a list of them. */
static void visit_texts(const json_t *texts, void (*visit)(void *, uint32_t), void *context) {
    for (size_t i = 0; i < (json_is_array(texts) ? json_array_size(texts) : 1); i++) {
        const json_t *text = json_is_array(texts) ? json_array_get(texts, i) : texts;
        if (json_is_string(text))
            visit_text(json_string_value(text), json_string_length(text), visit, context);
    }
}

void font_visit_characters(const json_t *provider, const struct file *file,
                           void (*visit)(void *context, uint32_t character), void *context) {
    struct typeface *typeface = file && font_provider_is(provider, "ttf") ? typeface_open(file->bytes) : NULL;
    if (typeface) {
        struct skipping skipping = {{0}, visit, context};
        visit_texts(json_object_get(provider, "skip"), note_skipped, &skipping);
        typeface_visit_characters(typeface, visit_unless_skipped, &skipping);
        strmap_free(&skipping.skipped);
        typeface_close(typeface);
    }
    visit_texts(json_object_get(provider, "chars"), visit, context);
    json_t *advances = json_object_get(provider, "advances");
    for (void *at = json_object_iter(advances); at; at = json_object_iter_next(advances, at))
        visit_text(json_object_iter_key(at), strlen(json_object_iter_key(at)), visit, context);
}
