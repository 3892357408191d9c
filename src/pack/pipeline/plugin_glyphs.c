#include "pack/pipeline/plugin_glyphs.h"

#include "base/util/embedded.h"
#include "base/util/json.h"
#include "base/util/limits.h"
#include "base/util/path.h"
#include "base/util/strmap.h"
#include "base/util/utf8.h"
#include "base/yaml/encoding.h"
#include "base/yaml/tree.h"
#include "pack/manifest/names.h"

#include <string.h>

/* Links may lead in a circle. */
#define MOST_FOLDER_DEPTH 8
#define OWN_FILE_START "packgen_"

struct reading {
    struct plugin_glyphs *glyphs;
    struct arena *arena;
    struct host *host;
    const char *server, *home;
    enum plugin plugin;
    const char *namespace, *font; /* for a glyph that names none */
    const char *file, *pack_id;   /* in hand */
    const char *pack_folder;      /* the name of CraftEngine's pack in hand */
};

/* The value of the first of these keys, which have a space after each. Accepts NULL. */
static const struct node *value_of(const struct node *map, const char *keys) {
    for (const char *key = keys; map && map->kind == NODE_MAP && *key; key += strcspn(key, " ") + 1)
        for (size_t i = 0; i + 1 < map->count; i += 2)
            if (strlen(map->items[i]->text) == strcspn(key, " ") &&
                text_starts_with(key, map->items[i]->text))
                return map->items[i + 1];
    return NULL;
}

static const char *text_of(const struct node *map, const char *keys, const char *fallback) {
    const struct node *value = value_of(map, keys);
    return value && value->kind == NODE_SCALAR ? value->text : fallback;
}

/* NULL unless the file is a YAML map. With `wanted`, also if it lacks that word, which saves parsing it. */
static const struct node *read_map(const struct reading *self, const char *file, const char *wanted,
                                   struct arena *arena, const char **text) {
    struct buffer contents = {0}, decoded = {0};
    struct diag ignored = {0};
    bool ok = !file_read(self->host, arena_keep(arena, path_join(self->server, file)), MAX_MANIFEST_BYTES,
                         &contents) &&
              encoding_decode(buffer_bytes(&contents), &decoded, file, &ignored);
    *text = arena_keep(arena, utf8_repair(buffer_string(&decoded)));
    const struct node *root = ok && strstr(*text, wanted) ? tree_parse(*text, file, arena, &ignored) : NULL;
    diag_free(&ignored);
    buffer_free(&decoded);
    buffer_free(&contents);
    return root && root->kind == NODE_MAP ? root : NULL;
}

static const struct node *read_settings(const struct reading *self, const char *folder, const char *name) {
    const char *text;
    return read_map(self, arena_format(self->arena, "%s/%s", folder, name), "", self->arena, &text);
}

static void add_character(struct buffer *out, unsigned long character) {
    if (character && character <= 0x10FFFF && (character & ~0x7FFul) != 0xD800)
        utf8_add(out, (uint32_t)character);
}

/* A decimal number, \u escapes that YAML has left alone, the characters themselves, or a list of those. */
static void add_characters(struct buffer *out, const struct node *value) {
    size_t count = !value ? 0 : value->kind == NODE_LIST ? value->count : 1;
    for (size_t i = 0; i < count; i++) {
        const char *text = (value->kind == NODE_LIST ? value->items[i] : value)->text;
        if (text[0] && text[1] && !text[strspn(text, "0123456789")]) {
            add_character(out, strtoul(text, NULL, 10));
        } else if (text_starts_with(text, "\\u")) {
            char *quoted = mem_format("\"%s\"", text);
            json_t *string = json_loads(quoted, JSON_DECODE_ANY, NULL);
            buffer_add_string(out, json_is_string(string) ? json_string_value(string) : "");
            json_decref(string);
            free(quoted);
        } else {
            buffer_add_string(out, text);
        }
    }
}

static const char *with_namespace(struct arena *arena, const char *id, const char *namespace) {
    return namespace && !strchr(id, ':') ? arena_format(arena, "%s:%s", namespace, id)
                                         : arena_format(arena, "%s", id);
}

static void add_glyph(const struct reading *self, enum glyph_kind kind, const char *id,
                      const struct node *node) {
    struct arena *arena = self->arena;
    bool names_font = self->plugin == PLUGIN_CRAFTENGINE || self->plugin == PLUGIN_NEXO;
    const char *texture = kind == GLYPH_IMAGE ? text_of(node, "file texture path ", NULL) : NULL;
    if (texture && text_ends_with(texture, ".png"))
        texture = arena_keep(arena, path_with_ending(texture, ""));
    struct buffer characters = {0};
    add_characters(&characters,
                   kind == GLYPH_IMAGE ? value_of(node, "char chars unicode symbol code ") : NULL);
    const struct plugin_glyph glyph = {
        self->plugin,
        kind,
        self->file,
        self->pack_id,
        with_namespace(arena, id, kind == GLYPH_VARIABLE ? NULL : self->namespace),
        with_namespace(arena, names_font ? text_of(node, "font ", self->font) : self->font, "minecraft"),
        texture ? with_namespace(arena, texture,
                                 self->plugin == PLUGIN_ITEMSADDER ? self->namespace : "minecraft")
                : NULL,
        arena_keep(arena, buffer_take(&characters)),
        arena_format(arena, "%s", node->text),
    };
    APPEND(self->glyphs->items, self->glyphs->count, glyph);
}

static void add_section(const struct reading *self, enum glyph_kind kind, const struct node *map) {
    for (size_t i = 0; map && map->kind == NODE_MAP && i + 1 < map->count; i += 2)
        if (kind == GLYPH_VARIABLE || map->items[i + 1]->kind == NODE_MAP)
            add_glyph(self, kind, map->items[i]->text, map->items[i + 1]);
}

/* A section's name may be followed by # and a label, so that a file can have it twice. */
static void add_craftengine_sections(const struct reading *self, const struct node *root) {
    static const struct {
        const char *name;
        enum glyph_kind kind;
    } sections[] = {{"images", GLYPH_IMAGE},
                    {"image", GLYPH_IMAGE},
                    {"emoji", GLYPH_EMOJI},
                    {"emojis", GLYPH_EMOJI},
                    {"global_variables", GLYPH_VARIABLE},
                    {"global-variables", GLYPH_VARIABLE}};
    for (size_t i = 0; i + 1 < root->count; i += 2) {
        const char *key = root->items[i]->text;
        for (size_t k = 0; k < COUNT_OF(sections); k++)
            if (strcspn(key, "#") == strlen(sections[k].name) && text_starts_with(key, sections[k].name))
                add_section(self, sections[k].kind, root->items[i + 1]);
    }
}

static void read_config(struct reading *self, const char *file) {
    struct arena tree = {0};
    const char *text, *name = path_name(file);
    const struct node *root =
        read_map(self, file, self->plugin == PLUGIN_ITEMSADDER ? "font_images" : "", &tree, &text);
    self->file = file;
    if (self->plugin == PLUGIN_CRAFTENGINE) {
        bool is_generated = text_starts_with(text, embedded_text("templates/generated.yml"));
        self->pack_id = is_generated ? arena_keep(self->arena, name_to_id(self->pack_folder)) : NULL;
    } else {
        self->pack_id = text_starts_with(name, OWN_FILE_START)
                            ? arena_keep(self->arena, path_stem(name + strlen(OWN_FILE_START)))
                            : NULL;
    }
    if (root && self->plugin == PLUGIN_CRAFTENGINE) {
        add_craftengine_sections(self, root);
    } else if (self->plugin == PLUGIN_ITEMSADDER) {
        self->namespace = text_of(value_of(root, "info "), "namespace ", "minecraft");
        add_section(self, GLYPH_IMAGE, value_of(root, "font_images "));
    } else {
        add_section(self, GLYPH_IMAGE, root);
    }
    arena_free(&tree);
}

/* The paths from the server's folder of what a folder holds, less what is hidden. */
static struct strings paths_in(const struct reading *self, const char *folder) {
    struct strings names = {0}, paths = {0};
    char *whole = path_join(self->server, folder);
    folder_list(self->host, whole, &names);
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.')
            strings_add(&paths, path_join(folder, names.items[i]));
    free(whole);
    strings_free(&names);
    return paths;
}

static void read_configs(struct reading *self, const char *folder, int depth) {
    struct strings paths = paths_in(self, folder);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *name = path_name(path);
        if (text_ends_with(name, ".yml") || text_ends_with(name, ".yaml") ||
            (self->plugin == PLUGIN_CRAFTENGINE && text_ends_with(name, ".json")))
            read_config(self, arena_format(self->arena, "%s", path));
        else if (depth < MOST_FOLDER_DEPTH && !text_equal(name, "resourcepack") &&
                 !text_equal(name, "textures") && !text_equal(name, "models"))
            read_configs(self, path, depth + 1);
    }
    strings_free(&paths);
}

static void read_craftengine_packs(struct reading *self) {
    struct strings packs = paths_in(self, arena_format(self->arena, "%s/resources", self->home));
    for (size_t i = 0; i < packs.count; i++) {
        const struct node *about = read_settings(self, packs.items[i], "pack.yml");
        self->pack_folder = path_name(packs.items[i]);
        self->namespace = text_of(about, "namespace ", self->pack_folder);
        self->font = arena_format(self->arena, "%s:default", self->namespace);
        if (!text_equal(text_of(about, "enable ", ""), "false"))
            read_configs(self, arena_format(self->arena, "%s/configuration", packs.items[i]), 0);
    }
    strings_free(&packs);
}

/* Gives each image from `first` on that names no character what the plugin's cache has for it. CraftEngine
 * puts :row:column after the id of an image with several. */
static void read_cache(const struct reading *self, size_t first, const char *file, const char *font) {
    const struct node *cache = read_settings(self, self->home, file);
    struct plugin_glyph *items = self->glyphs->items;
    struct strmap unnamed = {0};
    for (size_t i = first; cache && i < self->glyphs->count; i++)
        if (items[i].kind == GLYPH_IMAGE && !*items[i].characters)
            strmap_put(&unnamed, items[i].id, i);
    for (size_t i = 0, at; cache && i + 1 < cache->count; i += 2) {
        const char *key = cache->items[i]->text, *colon = strchr(key, ':');
        char *id = mem_copy(key, colon ? (size_t)(colon + 1 - key) + strcspn(colon + 1, ":") : 0);
        if (strmap_get(&unnamed, id, &at)) {
            struct buffer characters = {0};
            buffer_add_string(&characters, items[at].characters);
            add_characters(&characters, cache->items[i + 1]);
            items[at].characters = arena_keep(self->arena, buffer_take(&characters));
            items[at].font = font;
        }
        free(id);
    }
    strmap_free(&unnamed);
}

void plugin_glyphs_read(struct plugin_glyphs *glyphs, struct host *host, const char *server, const char *home,
                        enum plugin plugin) {
    const char *const default_font = "minecraft:default";
    struct reading self = {glyphs, &glyphs->arena, host, server, home, plugin, .font = default_font};
    size_t first = glyphs->count;
    if (plugin == PLUGIN_NEXO)
        self.font = text_of(value_of(read_settings(&self, home, "settings.yml"), "Glyphs "), "default_font ",
                            "nexo:default");
    if (plugin == PLUGIN_NEXO || plugin == PLUGIN_ORAXEN) {
        read_configs(&self, arena_format(self.arena, "%s/glyphs", home), 0);
    } else if (plugin == PLUGIN_ITEMSADDER) {
        read_configs(&self, arena_format(self.arena, "%s/contents", home), 0);
        read_cache(&self, first, "storage/font_images_unicode_cache.yml", default_font);
    } else if (plugin == PLUGIN_CRAFTENGINE) {
        read_craftengine_packs(&self);
        read_cache(&self, first, "cache/font/minecraft/default.json", default_font);
    }
}

void plugin_glyph_retire(const struct plugin_glyph *glyph, struct lock *lock) {
    for (const char *text = glyph->characters; *text;) {
        uint32_t character = utf8_next(&text);
        if (utf8_is_private(character))
            lock_retire(lock, character);
    }
}

void plugin_glyphs_free(struct plugin_glyphs *glyphs) {
    free(glyphs->items);
    arena_free(&glyphs->arena);
    *glyphs = (struct plugin_glyphs){0};
}
