#include "game/releases/public_files.h"

#include "base/util/json.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/strmap.h"
#include "base/util/utf8.h"
#include "game/releases/resource_path.h"
#include "picture/codec/png_chunk.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define MOST_NAMED 8

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SOURCE_ENDINGS ".json", ".vsh", ".fsh", ".glsl"
/* The last four are for OptiFine and the mods that follow it. */
#define RESOURCE_ENDINGS                                                                                     \
    SOURCE_ENDINGS, ".png", ".mcmeta", ".ogg", ".ttf", ".otf", ".properties", ".jem", ".jpm", ".lang"

struct chooser {
    const struct fileset *pack;
    struct strmap overlays;
    struct strmap mentions; /* each word in the pack's JSON and shaders; filled when first needed */
    bool has_mentions;
    struct arena arena;
};

static bool ends_with_any(const char *path, const char *const *endings) {
    while (*endings && !text_ends_with(path, *endings))
        endings++;
    return *endings;
}

static bool has_any_word(const char *lower, const char *const *words) {
    for (size_t length; *(lower += strcspn(lower, LETTERS)); lower += length) {
        length = strspn(lower, LETTERS);
        for (const char *const *word = words; *word; word++)
            if (strlen(*word) == length && strncmp(lower, *word, length) == 0)
                return true;
    }
    return false;
}

static bool is_prose(const char *name) {
    return name[0] != '.' &&
           (!strchr(name, '.') || ends_with_any(name, LIST(".txt", ".md", ".rst", ".html", ".pdf")));
}

bool public_is_credit(const char *name) {
    char *lower = utf8_lower(name);
    bool is_named = has_any_word(lower, LIST("license", "licence", "licenses", "licences", "unlicense",
                                             "copying", "copyright", "credit", "credits", "notice", "notices",
                                             "authors", "attribution", "attributions", "ofl"));
    /* A paid plugin's "license key" is a secret. */
    bool is_credit = is_named && is_prose(name) && !has_any_word(lower, LIST("key", "keys"));
    free(lower);
    return is_credit;
}

static bool is_name_byte(uint8_t byte) {
    return byte && strchr(LETTERS "0123456789_.-", byte);
}

static void note_mentions(struct chooser *self, struct bytes text) {
    for (size_t start = 0, end; start < text.size; start = end + 1) {
        bool has_letter = false;
        for (end = start; end < text.size && is_name_byte(text.data[end]); end++)
            has_letter = has_letter || text.data[end] >= 'a';
        if (!has_letter)
            continue;
        char *word = mem_copy(text.data + start, end - start);
        strmap_add(&self->mentions, word);
        free(word);
    }
}

/* A font or a shader can load a file of any name, and plugins that protect a pack make use of that. */
static bool is_mentioned(struct chooser *self, const char *name) {
    for (size_t i = 0; !self->has_mentions && i < self->pack->count; i++) {
        const struct file *file = &self->pack->files[i];
        if (resource_part(file->path) && ends_with_any(file->path, LIST(SOURCE_ENDINGS)) &&
            !text_starts_with(resource_local(file->path), "lang/"))
            note_mentions(self, file->bytes);
    }
    self->has_mentions = true;
    return strmap_get(&self->mentions, name, NULL);
}

/* An id may leave out the file's ending. */
static bool is_hidden(struct chooser *self, const char *path) {
    char *rest = NULL;
    for (char *part = strtok_r(arena_keep(&self->arena, mem_string(path)), "/", &rest); part;
         part = strtok_r(NULL, "/", &rest))
        if (part[0] == '.' && !is_mentioned(self, part) &&
            !is_mentioned(self, arena_keep(&self->arena, path_stem(part))))
            return true;
    return false;
}

static bool is_public(struct chooser *self, const char *path) {
    const char *name = path_name(path), *part = resource_part(path);
    const char *top = arena_keep(&self->arena, mem_copy(path, strcspn(path, "/")));
    bool is_overlay = strmap_get(&self->overlays, top, NULL);
    /* The classic recipe's zip, like packgen's, carries CraftEngine's config. */
    if (name == path)
        return text_equal(path, "pack.mcmeta") || text_equal(path, "pack.png") ||
               text_equal(path, "animated_images.yml") || public_is_credit(name);
    if (!part || (part != path && !is_overlay))
        return name == path + strlen(top) + 1 &&
               (is_overlay ? public_is_credit(name) : public_is_credit(top) && is_prose(name));
    const char *local = resource_local(path);
    bool is_read = *local && (ends_with_any(name, LIST(RESOURCE_ENDINGS)) ||
                              (text_starts_with(local, "texts/") && text_ends_with(name, ".txt")) ||
                              is_mentioned(self, name));
    return (is_read || public_is_credit(name)) && !is_hidden(self, part);
}

void public_files_choose(struct fileset *chosen, const struct fileset *pack, const json_t *meta,
                         struct strings *left_out) {
    struct chooser self = {.pack = pack};
    const json_t *entries = json_object_get(json_object_get(meta, "overlays"), "entries");
    for (size_t i = 0; i < json_array_size(entries); i++)
        strmap_add(&self.overlays, json_get_string(json_array_get(entries, i), "directory"));
    for (const struct file *file = pack->files; file && file < pack->files + pack->count; file++) {
        if (!is_public(&self, file->path))
            strings_add(left_out, mem_string(file->path));
        else if (text_equal(file->path, "pack.png"))
            fileset_put(chosen, png_chunk_strip(&chosen->arena, file->bytes), "%s", file->path);
        else
            fileset_put(chosen, file->bytes, "%s", file->path);
    }
    strmap_free(&self.overlays);
    strmap_free(&self.mentions);
    arena_free(&self.arena);
}

char *public_files_note(const struct strings *left_out) {
    struct strmap named = {0};
    struct buffer list = {0};
    for (size_t i = 0; i < left_out->count && named.count <= MOST_NAMED; i++) {
        const char *path = left_out->items[i], *slash = resource_part(path) ? NULL : strchr(path, '/');
        char *name = slash ? mem_copy(path, (size_t)(slash + 1 - path)) : mem_string(path);
        if (strmap_add(&named, name))
            buffer_format(&list, "%s%.200s", list.size ? ", " : "", named.count > MOST_NAMED ? "..." : name);
        free(name);
    }
    char *note = message_new("Left out %zu {file|files} that no client reads: %s", left_out->count,
                             buffer_string(&list));
    strmap_free(&named);
    buffer_free(&list);
    return note;
}
