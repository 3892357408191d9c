#include "project/import/plugin_animations.h"

#include "base/util/limits.h"
#include "base/util/numbers.h"
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "base/yaml/encoding.h"
#include "pack/manifest/value.h"
#include "project/intake/probe.h"

#include <string.h>

#define MOST_FOLDER_DEPTH 8 /* links may lead in a circle */
#define USUAL_SIZE 8        /* the `height` and `ascent` of all three plugins */
#define EMOJY_LIST "gifs.yml"

struct search {
    struct host *host;
    const char *home; /* the plugin's folder */
    const struct node *settings;
    struct plugin_animations *found;
    struct arena *arena;
    struct diag *diag;
};

/* The value of a key, also through `<<`. Accepts NULL. */
static const struct node *value_of(const struct node *map, const char *key) {
    const struct node *merged = NULL;
    for (size_t i = 0; map && map->kind == NODE_MAP && i + 1 < map->count; i += 2) {
        const struct node *value = map->items[i + 1];
        if (text_equal(map->items[i]->text, key))
            return value;
        bool is_list = value->kind == NODE_LIST;
        for (size_t k = 0;
             !merged && text_equal(map->items[i]->text, "<<") && k < (is_list ? value->count : 1); k++)
            merged = value_of(is_list ? value->items[k] : value, key);
    }
    return merged;
}

static const char *text_of(const struct node *map, const char *key) {
    const struct node *value = value_of(map, key);
    return value && value->kind == NODE_SCALAR ? value->text : NULL;
}

static bool says_false(const struct node *map, const char *key) {
    const char *text = text_of(map, key);
    return text && value_is_false(text);
}

static int number_of(const struct node *map, const char *key, int fallback) {
    const char *text = text_of(map, key);
    char *end = NULL;
    long number = text ? strtol(text, &end, 10) : 0;
    return text && end != text && labs(number) <= INT16_MAX ? (int)number : fallback;
}

/* NULL if the file is missing, and with a warning if it is not YAML. */
static const struct node *read_yaml(const struct search *self, const char *path) {
    struct buffer contents = {0}, text = {0};
    struct diag own = {0};
    const struct node *root = NULL;
    int error = file_read(self->host, path, MAX_MANIFEST_BYTES, &contents);
    if (error && file_kind(self->host, path) != FILE_MISSING)
        diag_error_in(&own, path, "it cannot be read: %s", file_problem(error));
    if (!error && encoding_decode(buffer_bytes(&contents), &text, path, &own))
        root =
            tree_parse(arena_keep(self->arena, utf8_repair(buffer_string(&text))), path, self->arena, &own);
    if (!root && own.count)
        diag_warning_at(self->diag, &(struct place){.file = path}, "left out: %s", own.items[0].message);
    diag_free(&own);
    buffer_free(&text);
    buffer_free(&contents);
    return root;
}

static const char *in_home(const struct search *self, const char *inner) {
    return arena_keep(self->arena, path_join(self->home, inner));
}

/* The file of an id such as nexo:gifs/cat, or the place where it should be. */
static const char *find_texture(const struct search *self, const char *id, const char *ending) {
    const char *colon = strchr(id, ':'), *name = colon ? colon + 1 : id;
    const char *file = arena_format(self->arena, "%s%s", name, text_ends_with(name, ending) ? "" : ending);
    const char *asset =
        colon ? arena_format(self->arena, "assets/%.*s/textures/%s", (int)(colon - id), id, file)
              : arena_format(self->arena, "assets/minecraft/textures/%s", file);
    if (!path_is_contained(asset))
        return NULL;
    struct strings packs = {0};
    folder_list(self->host, in_home(self, "pack/external_packs"), &packs);
    const char *usual = in_home(self, arena_format(self->arena, "pack/%s", asset)), *path = usual;
    if (file_kind(self->host, path) != FILE_REGULAR)
        path = in_home(self, arena_format(self->arena, "pack/textures/%s", file));
    for (size_t i = 0; i < packs.count && file_kind(self->host, path) != FILE_REGULAR; i++)
        path = in_home(self, arena_format(self->arena, "pack/external_packs/%s/%s", packs.items[i], asset));
    strings_free(&packs);
    return file_kind(self->host, path) == FILE_REGULAR ? path : usual;
}

static void read_keywords(const struct search *self, struct plugin_animation *animation,
                          const struct node *list) {
    size_t count = !list ? 0 : list->kind == NODE_LIST ? list->count : 1;
    animation->keywords = arena_alloc(self->arena, count + 1, sizeof *animation->keywords);
    for (size_t i = 0; i < count; i++) {
        const char *keyword = (list->kind == NODE_LIST ? list->items[i] : list)->text;
        if (*keyword)
            animation->keywords[animation->keyword_count++] = keyword;
    }
}

/* A glyph without a permission gets the one of Nexo's settings. Where that is not known, it stays closed. */
static const char *nexo_permission(const struct search *self, const struct plugin_animation *animation,
                                   const struct node *glyph) {
    const char *own = text_of(glyph, "permission");
    const char *usual = text_of(value_of(self->settings, "Glyphs"), "default_permission");
    if (!own && (!usual || value_of(glyph, "template"))) {
        own = arena_format(self->arena, "nexo.glyphs.%s", animation->id);
        diag_warning_at(self->diag, animation->place,
                        "%s may get a permission from a template or from settings.yml, so it now needs %s; "
                        "import the whole of plugins/Nexo, or give it a `permission`",
                        animation->id, own);
    }
    const char *named = arena_keep(self->arena, text_replace(own ? own : usual, "<glyph_id>", animation->id));
    return arena_keep(self->arena,
                      text_replace(named, "<glyph_placeholder>",
                                   animation->keyword_count ? animation->keywords[0] : animation->id));
}

static void read_nexo(const struct search *self, struct plugin_animation *animation,
                      const struct node *glyph) {
    animation->plugin = "nexo";
    animation->picture = find_texture(self, text_of(glyph, "gif"), ".gif");
    animation->most_frames = number_of(glyph, "frame_count", 0);
    read_keywords(self, animation, value_of(glyph, "placeholders"));
    animation->permission = nexo_permission(self, animation, glyph);
}

static void read_oraxen(const struct search *self, struct plugin_animation *animation,
                        const struct node *glyph) {
    const struct node *chat = value_of(glyph, "chat"), *pace = value_of(glyph, "animation");
    const char *texture = text_of(glyph, "texture"), *permission = text_of(chat, "permission");
    animation->plugin = "oraxen";
    animation->picture = texture ? find_texture(self, texture, ".png") : NULL;
    animation->columns = 1;
    animation->rows = max_int(number_of(pace, "frames", 1), 1);
    animation->fps = clamp_int(number_of(pace, "fps", 10), 1, 127);
    animation->permission = permission ? permission : "";
    read_keywords(self, animation, value_of(chat, "placeholders"));
    if (says_false(pace, "loop"))
        diag_warning_at(self->diag, animation->place, "%s: its `%s` cannot be carried over", animation->id,
                        "loop");
}

static void read_emojy(const struct search *self, struct plugin_animation *animation,
                       const struct node *gif) {
    const char *file = arena_format(self->arena, "gifs/%s.gif", animation->id);
    animation->picture = path_is_contained(file) ? in_home(self, file) : NULL;
    animation->most_frames = number_of(gif, "frameCount", 0);
    animation->permission = arena_format(self->arena, "emojy.gif.%s", animation->id);
    read_keywords(self, animation,
                  &(struct node){NODE_SCALAR, .text = arena_format(self->arena, ":%s:", animation->id)});
}

/* Why the picture cannot be used, or NULL. It settles which way a strip runs, as Oraxen does. */
static const char *check_picture(const struct search *self, struct plugin_animation *animation) {
    if (!animation->picture)
        return MESSAGE("it names no picture within the plugin's folder");
    struct probe probe = probe_file(self->host, animation->picture);
    const char *problem = arena_keep(self->arena, probe.problem);
    if (probe.kind != PROBE_PICTURE)
        return message_format(self->arena, "%s: %s", animation->picture,
                              problem ? problem : MESSAGE_NOT_MEDIA);
    if (animation->most_frames < 0 || animation->most_frames >= probe.frames)
        animation->most_frames = 0;
    int count = animation->rows;
    if (count && probe.width % count == 0 && (probe.height % count || probe.width > probe.height)) {
        animation->columns = count;
        animation->rows = 1;
    } else if (count && probe.height % count) {
        return message_format(self->arena, "%s does not divide into %d frames", animation->picture, count);
    }
    return NULL;
}

static bool add_animation(const struct search *self, const struct node *id, const struct node *keys,
                          void (*read)(const struct search *, struct plugin_animation *,
                                       const struct node *)) {
    struct plugin_animation animation = {id->text, &id->place,
                                         .height = number_of(keys, "height", USUAL_SIZE)};
    animation.ascent = min_int(number_of(keys, "ascent", USUAL_SIZE), animation.height);
    animation.lacks_completion =
        says_false(keys, "tabcomplete") || says_false(value_of(keys, "chat"), "tabcomplete");
    read(self, &animation, keys);
    const char *problem = check_picture(self, &animation);
    if (problem) {
        diag_warning_at(self->diag, &id->place, "%s is not carried over: %s", id->text, problem);
        return false;
    }
    if (number_of(keys, "offset", 0) || number_of(value_of(keys, "animation"), "offset", 0))
        diag_warning_at(self->diag, &id->place, "%s: its `%s` cannot be carried over", id->text, "offset");
    APPEND(self->found->items, self->found->count, animation);
    return true;
}

static void read_file(const struct search *self, const char *path) {
    const struct node *root = read_yaml(self, path);
    const struct node *gifs = text_equal(path_name(path), EMOJY_LIST) ? value_of(root, "gifs") : NULL;
    bool is_emojy = gifs && gifs->kind == NODE_LIST;
    size_t count = is_emojy ? gifs->count : root && root->kind == NODE_MAP ? root->count / 2 : 0;
    struct strings taken = {0};
    for (size_t i = 0; i < count; i++) {
        const struct node *keys = is_emojy ? gifs->items[i] : root->items[2 * i + 1];
        const struct node *id = is_emojy ? value_of(keys, "id") : root->items[2 * i];
        bool is_nexo = text_of(keys, "gif");
        if (id && *id->text && (is_emojy || is_nexo || value_of(keys, "animation")) &&
            add_animation(self, id, keys,
                          is_emojy  ? read_emojy
                          : is_nexo ? read_nexo
                                    : read_oraxen))
            strings_add(&taken, mem_string(id->text));
    }
    if (taken.count)
        strings_add(
            &self->found->old_entries,
            taken.count == count
                ? mem_string(path)
                : message_new("in %s, whose %zu other {entry is|entries are} not carried over, only %s", path,
                              count - taken.count, message_list(self->arena, &taken, SIZE_MAX)));
    strings_free(&taken);
}

static void read_all(const struct search *self, const char *path, int depth) {
    struct strings names = {0};
    if (file_kind(self->host, path) == FILE_FOLDER && depth < MOST_FOLDER_DEPTH)
        folder_list(self->host, path, &names);
    else if (text_ends_with(path, ".yml") || text_ends_with(path, ".yaml"))
        read_file(self, path);
    for (size_t i = 0; i < names.count; i++)
        if (*names.items[i] != '.')
            read_all(self, arena_keep(self->arena, path_join(path, names.items[i])), depth + 1);
    strings_free(&names);
}

/* Reads `part` of a plugin's folder, or for NULL all of it. False if it is no such folder. */
static bool read_home(struct search *self, const char *home, const char *part) {
    self->home = home;
    const char *glyphs = in_home(self, "glyphs"), *gifs = in_home(self, EMOJY_LIST);
    bool has_glyphs = file_kind(self->host, glyphs) == FILE_FOLDER;
    if (!has_glyphs && file_kind(self->host, gifs) != FILE_REGULAR)
        return false;
    self->settings = has_glyphs ? read_yaml(self, in_home(self, "settings.yml")) : NULL;
    /* Oraxen's files name their characters as Nexo's do. */
    plugin_glyphs_read(&self->found->glyphs, self->host, home, ".", PLUGIN_NEXO);
    read_all(self, part ? part : has_glyphs ? glyphs : gifs, 0);
    return true;
}

/* The plugin's folder, if the path is its `glyphs`, something in that, or Emojy's list. Else NULL. */
static const char *home_above(const struct search *self, const char *path) {
    const char *at = arena_keep(self->arena, file_real_path(self->host, path));
    for (int depth = 0; at && depth < MOST_FOLDER_DEPTH; depth++) {
        const char *above = arena_keep(self->arena, path_folder(at));
        if (text_equal(path_name(at), "glyphs") ||
            (text_equal(path_name(at), EMOJY_LIST) &&
             file_kind(self->host, arena_format(self->arena, "%s/gifs", above))))
            return above;
        at = above;
    }
    return NULL;
}

bool plugin_animations_find(struct host *host, const char *path, struct plugin_animations *found,
                            struct diag *diag) {
    static const char *const homes[] = {"Nexo", "Oraxen", "Emojy"};
    struct search self = {host, .found = found, &found->arena, diag};
    path = arena_format(self.arena, "%s", path);
    if (read_home(&self, path, NULL))
        return true;
    const char *plugins = arena_keep(self.arena, path_join(path, "plugins"));
    plugins = file_kind(host, plugins) == FILE_FOLDER ? plugins : path;
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        is_known = read_home(&self, arena_keep(self.arena, path_join(plugins, homes[i])), NULL) || is_known;
    const char *home = is_known ? NULL : home_above(&self, path);
    return is_known || (home && read_home(&self, home, path));
}

void plugin_animations_free(struct plugin_animations *found) {
    free(found->items);
    strings_free(&found->old_entries);
    plugin_glyphs_free(&found->glyphs);
    arena_free(&found->arena);
}
