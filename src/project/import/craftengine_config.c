#include "project/import/craftengine_config.h"

#include "base/util/utf8.h"
#include "base/yaml/encoding.h"
#include "pack/manifest/value.h"

#include <string.h>

/* Limits that stop templates which use each other in a circle, or expand without end. */
#define MOST_TEMPLATE_DEPTH 8
#define MOST_TEMPLATE_VISITS 4000000
#define LONGEST_VALUE 65536

#define DEFAULT_CONTENT "<white><arg:emoji></white>"

/* Whether `word` is one of the words of a list that has a space after each. */
static bool is_among(const char *word, size_t length, const char *list) {
    for (; *list; list = strchr(list, ' ') + 1)
        if (strncmp(list, word, length) == 0 && list[length] == ' ')
            return true;
    return false;
}

static const struct node *member(const struct node *map, const char *keys) {
    const struct node *merged = NULL;
    /* A merge key may have a list of maps, of which the first wins. */
    for (size_t i = 0; map && map->kind == NODE_LIST && i < map->count && !merged; i++)
        merged = member(map->items[i], keys);
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i += 2) {
        const char *key = map->items[i]->text;
        if (is_among(key, strlen(key), keys))
            return map->items[i + 1]->kind == NODE_NULL ? NULL : map->items[i + 1];
        if (text_equal(key, "<<") && !merged)
            merged = member(map->items[i + 1], keys);
    }
    return merged;
}

/* A list's items, or a single value as a list of one. */
static size_t count_of(const struct node *node) {
    return !node ? 0 : node->kind == NODE_LIST ? node->count : 1;
}

static const char *item_of(const struct node *node, size_t index) {
    return (node->kind == NODE_LIST ? node->items[index] : node)->text;
}

static const char *with_namespace(struct config *config, const char *id, const char *namespace) {
    return strchr(id, ':') ? id : arena_format(&config->arena, "%s:%s", namespace, id);
}

static const struct node *parse(struct config *config, const char *path, struct bytes contents,
                                struct diag *diag) {
    struct buffer text = {0};
    bool is_text = encoding_decode(contents, &text, path, diag);
    const char *valid = arena_keep(&config->arena, utf8_repair(buffer_string(&text)));
    buffer_free(&text);
    return is_text ? tree_parse(valid, path, &config->arena, diag) : NULL;
}

static void add_entry(struct config_entries *section, struct config_entry entry) {
    if (strmap_get(&section->index, entry.id, NULL))
        return;
    APPEND(section->items, section->count, entry);
    strmap_put(&section->index, entry.id, section->count - 1);
    const char *bare = strchr(entry.id, ':') + 1;
    if (!strmap_get(&section->index, bare, NULL))
        strmap_put(&section->index, bare, section->count - 1);
}

bool config_add(struct config *config, struct config_file *file, struct bytes contents, struct diag *diag) {
    static const char *const names[SECTION_COUNT] = {"images image ", "emoji emojis ", "templates template ",
                                                     "global_variables global-variables "};
    const struct node *root = parse(config, file->path, contents, diag);
    for (size_t i = 0; root && root->kind == NODE_MAP && i < root->count; i += 2) {
        const char *name = root->items[i]->text;
        const struct node *map = root->items[i + 1];
        if (map->kind != NODE_MAP || text_starts_with(name, "skip"))
            continue;
        file->entry_count += map->count / 2;
        for (size_t section = 0; section < SECTION_COUNT; section++)
            for (size_t k = 0; (!file->is_neighbour || section == SECTION_TEMPLATES) &&
                               is_among(name, strcspn(name, "#"), names[section]) && k < map->count;
                 k += 2)
                add_entry(&config->sections[section],
                          (struct config_entry){with_namespace(config, map->items[k]->text, file->namespace),
                                                &map->items[k]->place, map->items[k + 1], file});
    }
    return root != NULL;
}

const char *config_setting(struct config *config, struct bytes contents, const char *key) {
    struct diag quiet = {0};
    const struct node *value =
        member(parse(config, "", contents, &quiet), arena_format(&config->arena, "%s ", key));
    diag_free(&quiet);
    return value ? value->text : NULL;
}

const struct config_entry *config_find(const struct config *config, enum config_section section,
                                       const char *id) {
    size_t at;
    return strmap_get(&config->sections[section].index, id, &at) ? &config->sections[section].items[at]
                                                                 : NULL;
}

/* A key's value from the entry itself, or else from the last of its templates that has one. */
static const struct node *field(struct config *config, const struct node *node, const char *keys, int depth) {
    const struct node *value = member(member(node, "overrides "), keys);
    value = value ? value : member(member(node, "merges "), keys);
    value = value ? value : member(node, keys);
    const struct node *names = member(node, "template templates ");
    for (size_t i = count_of(names); !value && i--;) {
        bool may_go_on = depth < MOST_TEMPLATE_DEPTH && ++config->template_visits < MOST_TEMPLATE_VISITS;
        const struct config_entry *template = config_find(config, SECTION_TEMPLATES, item_of(names, i));
        if (template && may_go_on)
            value = field(config, template->node, keys, depth + 1);
        else
            config->unknown_part = item_of(names, i);
        if (!may_go_on)
            break;
    }
    /* Such a key holds more keys, for some versions of the server. */
    for (size_t i = 0; !value && node->kind == NODE_MAP && i < node->count; i += 2)
        if (text_starts_with(node->items[i]->text, "$$"))
            config->unknown_part = node->items[i]->text;
    return value;
}

/* What ${name} or ${name:-default} stands for, or NULL. */
static const char *argument(struct config *config, const struct config_entry *entry, char *name) {
    char *fallback = strstr(name, ":-");
    if (fallback)
        *fallback = '\0';
    if (text_equal(name, "__ID__"))
        return strchr(entry->id, ':') + 1;
    if (text_equal(name, "__NAMESPACE__"))
        return arena_keep(&config->arena, mem_copy(entry->id, strcspn(entry->id, ":")));
    const struct node *value =
        member(member(entry->node, "arguments "), arena_format(&config->arena, "%s ", name));
    return value ? value->text : fallback ? fallback + 2 : NULL;
}

static const char *expand(struct config *config, const struct config_entry *entry, const char *text) {
    struct buffer out = {0};
    const char *last_brace = strrchr(text, '}');
    while (*text && out.size < LONGEST_VALUE) {
        const char *end =
            text_starts_with(text, "${") && last_brace && text < last_brace ? strchr(text, '}') : NULL;
        if (end) {
            const char *value = argument(
                config, entry, arena_keep(&config->arena, mem_copy(text + 2, (size_t)(end - text - 2))));
            buffer_add(&out, value ? value : text, value ? strlen(value) : (size_t)(end + 1 - text));
            text = end + 1;
        } else {
            text += text_starts_with(text, "\\$");
            buffer_add_char(&out, *text++);
        }
    }
    return arena_keep(&config->arena, buffer_take(&out));
}

/* A list is joined with nothing between its items. NULL if the key is not given. */
static const char *text_of(struct config *config, const struct config_entry *entry, const char *keys) {
    const struct node *value = field(config, entry->node, keys, 0);
    struct buffer joined = {0};
    for (size_t i = 0; i < count_of(value) && joined.size < LONGEST_VALUE; i++)
        buffer_add_string(&joined, item_of(value, i));
    const char *text = value ? expand(config, entry, buffer_string(&joined)) : NULL;
    buffer_free(&joined);
    return text;
}

/* From a number, a character, or \uE000 left unread by single quotes. 0 if it is several characters. */
static uint32_t character_of(const char *text) {
    if (text[0] && text[1] && !text[strspn(text, "0123456789")])
        return strtoull(text, NULL, 10) > UINT32_MAX ? UINT32_MAX : (uint32_t)strtoul(text, NULL, 10);
    char *end;
    if (!text_starts_with(text, "\\u")) {
        uint32_t character = *text ? utf8_next(&text) : 0;
        return *text ? 0 : character;
    }
    uint32_t unit = (uint32_t)strtoul(text + 2, &end, 16);
    if (unit >> 10 == 0xD800 >> 10 && text_starts_with(end, "\\u"))
        unit = 0x10000 + ((unit & 0x3FF) << 10 | (strtoul(end + 2, &end, 16) & 0x3FF));
    return *end ? 0 : unit;
}

struct config_image config_image(struct config *config, const struct config_entry *entry) {
    const char *file = text_of(config, entry, "file "), *font = text_of(config, entry, "font ");
    const char *characters = text_of(config, entry, "char chars unicode ");
    const char *grid = text_of(config, entry, "grid_size grid-size ");
    uint32_t character = characters ? character_of(characters) : 0;
    return (struct config_image){
        .file = file ? arena_format(&config->arena, "%s%s", with_namespace(config, file, "minecraft"),
                                    text_ends_with(file, ".png") ? "" : ".png")
                     : NULL,
        .font = with_namespace(config, font ? font : "default", font ? "minecraft" : entry->file->namespace),
        .height = text_of(config, entry, "height scale scale_ratio "),
        .ascent = text_of(config, entry, "ascent y_position "),
        .character = character,
        .is_divided = characters ? !character : grid && !text_equal(grid, "1,1"),
    };
}

struct config_emoji config_emoji(struct config *config, const struct config_entry *entry) {
    const char *content = text_of(config, entry, "content format ");
    const struct node *keywords = field(config, entry->node, "keywords ", 0);
    struct config_emoji emoji = {.content = content ? content : DEFAULT_CONTENT,
                                 .image = text_of(config, entry, "image "),
                                 .keywords =
                                     arena_alloc(&config->arena, count_of(keywords), sizeof *emoji.keywords),
                                 .keyword_count = count_of(keywords)};
    const char *completion = text_of(config, entry, "chat_completion chat-completion ");
    emoji.lacks_completion = completion && value_is_false(completion);
    config->unknown_part = NULL;
    emoji.permission = text_of(config, entry, "permission ");
    emoji.unknown_part = emoji.permission ? NULL : config->unknown_part;
    for (size_t i = 0; i < emoji.keyword_count; i++)
        emoji.keywords[i] = expand(config, entry, item_of(keywords, i));
    return emoji;
}

const char *config_text(struct config *config, const struct config_entry *entry) {
    const char *content = text_of(config, entry, "content ");
    return content ? content : entry->node->text;
}

const char *config_other_key(const struct config_entry *emoji) {
    for (size_t i = 0; emoji->node->kind == NODE_MAP && i < emoji->node->count; i += 2) {
        const char *key = emoji->node->items[i]->text;
        if (!is_among(key, strlen(key),
                      "content format image permission keywords chat_completion chat-completion template "
                      "templates arguments overrides merges << "))
            return key;
    }
    return NULL;
}

void config_free(struct config *config) {
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        free(config->sections[i].items);
        strmap_free(&config->sections[i].index);
    }
    arena_free(&config->arena);
}
