#include "client/model/craftengine.h"

#include "base/util/json.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "client/model/mcmeta.h"
#include "client/model/yaml_json.h"
#include "support/testing.h"

#include <string.h>

enum { DEEPEST_COLOR = 8 };

/* `char` is a number, the character itself, or a backslash and "u" before its hex digits. */
static const char *character_of(struct arena *arena, const json_t *image) {
    const json_t *value = json_object_get(image, "char");
    const char *text = json_string_value(value);
    REQUIRE(value, "an image has no char");
    if (text && !text_starts_with(text, "\\u")) {
        return text;
    }
    struct buffer character = {0};
    utf8_add(&character, (uint32_t)(text ? strtol(text + 2, NULL, 16) : json_integer_value(value)));
    return arena_keep(arena, buffer_take(&character));
}

static void add_provider(struct pack *pack, const json_t *image) {
    const char *font_id = json_get_string(image, "font");
    const char *file = json_get_string(image, "file");
    REQUIRE(font_id && file, "an image has no font or no file");
    const char *path = pack_path_of(pack, font_id, "font/", ".json");
    const char *existing = pack_text(pack, path);
    json_t *font = existing ? json_loads(existing, 0, NULL) : json_pack("{s:[]}", "providers");
    json_array_append_new(
        json_object_get(font, "providers"),
        json_pack("{s:s, s:s+, s:O, s:O, s:[s]}", "type", "bitmap", "file", file,
                  text_ends_with(file, ".png") ? "" : ".png", "height", json_object_get(image, "height"),
                  "ascent", json_object_get(image, "ascent"), "chars", character_of(pack->arena, image)));
    pack_put_json(pack, path, font);
    json_decref(font);
}

static struct format raised(struct format format) {
    return format.major < FORMAT_OVERLAYS ? (struct format){FORMAT_OVERLAYS, 0} : format;
}

/* A bare major gets the minor 0, even as a maximum. */
static struct format_range range_of(const json_t *entry) {
    struct format_range range;
    if (!mcmeta_format(json_object_get(entry, "min_format"), 0, &range.low) ||
        !mcmeta_format(json_object_get(entry, "max_format"), 0, &range.high)) {
        REQUIRE(mcmeta_old_range(json_object_get(entry, "formats"), &range), "an overlay has no range");
        range.high.minor = 0;
    }
    return (struct format_range){raised(range.low), raised(range.high)};
}

static void rewrite_mcmeta(struct pack *pack) {
    struct diag diag = {0};
    json_t *ours = pack_json(pack, "pack.mcmeta", &diag);
    REQUIRE(ours, "%s", diag.items[0].message);
    const json_t *entries = json_object_get(json_object_get(ours, "overlays"), "entries");
    bool any_old = false;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        any_old |= range_of(json_array_get(entries, i)).low.major <= FORMAT_LAST_WITHOUT_MINOR;
    }
    json_t *rewritten = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        struct format_range range = range_of(entry);
        json_array_append_new(
            rewritten, json_pack("{s:O, s:[I,I], s:[I,I], s:o*}", "directory",
                                 json_object_get(entry, "directory"), "min_format", range.low.major,
                                 range.low.minor, "max_format", range.high.major, range.high.minor, "formats",
                                 any_old ? json_pack("[I,I]", range.low.major, range.high.major) : NULL));
    }
    int oldest = releases[0].format;
    int newest = releases[RELEASE_COUNT - 1].format;
    json_t *theirs = json_pack("{s:{s:s, s:i, s:[i,i], s:i, s:i}, s:{s:o}}", "pack", "description",
                               "CraftEngine", "pack_format", oldest, "supported_formats", oldest, newest,
                               "min_format", oldest, "max_format", newest, "overlays", "entries", rewritten);
    pack_put_json(pack, "pack.mcmeta", theirs);
    json_decref(theirs);
    json_decref(ours);
}

struct craftengine craftengine_open(struct arena *arena, const char *folder) {
    struct pack *files = pack_new(arena);
    pack_add_folder(files, "", folder);
    const char *config = pack_text(files, "configuration/animated_images.yml");
    REQUIRE(config, "%s has no configuration/animated_images.yml", folder);
    struct craftengine plugin = {pack_new(arena), yaml_to_json(config)};
    pack_add_folder(plugin.pack, "", arena_format(arena, "%s/resourcepack", folder));
    const char *id = NULL;
    const json_t *image = NULL;
    json_object_foreach(json_object_get(plugin.config, "images"), id, image) {
        add_provider(plugin.pack, image);
    }
    rewrite_mcmeta(plugin.pack);
    return plugin;
}

void craftengine_close(struct craftengine *plugin) {
    json_decref(plugin->config);
}

static const char *content_for(const struct craftengine *plugin, const char *keyword) {
    const char *id = NULL;
    const json_t *emoji = NULL;
    json_object_foreach(json_object_get(plugin->config, "emoji"), id, emoji) {
        const json_t *keywords = json_object_get(emoji, "keywords");
        for (size_t i = 0; i < json_array_size(keywords); i++) {
            if (text_equal(json_string_value(json_array_get(keywords, i)), keyword)) {
                return json_get_string(emoji, "content");
            }
        }
    }
    return NULL;
}

/* Where the reading of an emoji's MiniMessage has got to. */
struct content {
    const struct craftengine *plugin;
    union pixel colors[DEEPEST_COLOR];
    int depth;
    const struct run **tail;
};

static struct run *add_run(struct content *content) {
    struct run *run = arena_alloc(content->plugin->pack->arena, 1, sizeof *run);
    run->color = content->colors[content->depth];
    *content->tail = run;
    content->tail = &run->next;
    return run;
}

static void push_color(struct content *content, const char *hex) {
    REQUIRE(content->depth + 1 < DEEPEST_COLOR, "colours are nested too deeply");
    unsigned long value = strtoul(hex, NULL, 16);
    content->colors[++content->depth] = (union pixel){{value >> 16, value >> 8 & 0xFF, value & 0xFF, 255}};
}

static void read_tag(struct content *content, const char *tag) {
    if (text_starts_with(tag, "image:")) {
        const json_t *image =
            json_object_get(json_object_get(content->plugin->config, "images"), tag + strlen("image:"));
        REQUIRE(image, "<%s> names no image", tag);
        struct run *run = add_run(content);
        run->font = json_get_string(image, "font");
        run->text = character_of(content->plugin->pack->arena, image);
    } else if (text_starts_with(tag, "shift:")) {
        char *end = NULL;
        add_run(content)->shift = (float)strtol(tag + strlen("shift:"), &end, 10);
        REQUIRE(!*end, "<%s> is not a whole number", tag);
    } else if (text_starts_with(tag, "color:#")) {
        push_color(content, tag + strlen("color:#"));
    } else if (text_equal(tag, "white")) {
        push_color(content, "ffffff");
    } else if (text_equal(tag, "/color") || text_equal(tag, "/white")) {
        REQUIRE(content->depth-- > 0, "<%s> closes nothing", tag);
    } else {
        /* The model's text is never bold, and its shadows are drawn on their own. */
        const char *name = tag + (*tag == '/');
        REQUIRE(text_equal(name, "!shadow") || text_equal(name, "!b"), "the model does not know <%s>", tag);
    }
}

const struct run *craftengine_emoji(const struct craftengine *plugin, const char *keyword) {
    const char *text = content_for(plugin, keyword);
    REQUIRE(text, "no emoji has the keyword %s", keyword);
    const struct run *runs = NULL;
    /* The message around it is grey, which would tint an emoji that sets no colour. */
    struct content content = {.plugin = plugin, .colors = {{{170, 170, 170, 255}}}, .tail = &runs};
    while (*text) {
        int length = (int)strcspn(text, ">");
        REQUIRE(*text == '<' && text[length], "the content holds text outside tags: %s", text);
        read_tag(&content, arena_format(plugin->pack->arena, "%.*s", length - 1, text + 1));
        text += length + 1;
    }
    return runs;
}
