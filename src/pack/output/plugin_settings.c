#include "pack/output/plugin_settings.h"

#include "base/util/json_lenient.h"
#include "base/util/path.h"
#include "pack/manifest/value.h"
#include "pack/output/discordsrv.h"
#include "pack/output/styledchat.h"

#include <string.h>
#include <strings.h>

#define MOST_SPELLINGS 3
#define DEEPEST_GLYPHS 8 /* folders */

#define CRAFTENGINE PLUGIN_CRAFTENGINE, "plugins/CraftEngine/config.yml"
#define NEXO PLUGIN_NEXO, "plugins/Nexo/settings.yml"
#define ORAXEN PLUGIN_ORAXEN, "plugins/Oraxen/settings.yml"
#define ITEMSADDER PLUGIN_ITEMSADDER, "plugins/ItemsAdder/config.yml"
#define STYLEDCHAT PLUGIN_STYLEDCHAT, STYLEDCHAT_CONFIG
#define OLDEST_CLIENT "resource-pack.supported-version.min"

/* When a setting matters. */
enum need {
    NEED_ALWAYS,
    NEED_SHEETS,      /* some emoji is no sprite */
    NEED_OWN_SHADERS, /* and packgen brings the text shaders that play it */
    NEED_STILLS,      /* an overlay replaces textures by their paths */
    NEED_TYPING,
    NEED_COMPLETION,
};

/* How the plugin comes. */
enum usually { USUALLY_RIGHT, USUALLY_WRONG };

static const struct setting {
    enum plugin plugin;
    const char *file;
    enum need need;
    enum usually usually;
    const char *wanted;
    const char *keys[MOST_SPELLINGS]; /* in the plugin's versions */
    const char *unless_spared;        /* a list in which packgen's sheets may be named instead, or NULL */
} settings[] = {
    // clang-format off
    {CRAFTENGINE, NEED_SHEETS, USUALLY_RIGHT, "false", .keys = {"resource-pack.exclude-core-shaders"}},
    {CRAFTENGINE, NEED_TYPING, USUALLY_RIGHT, "true", .keys = {"image.illegal-characters-filter.chat"}},
    {CRAFTENGINE, NEED_TYPING, USUALLY_RIGHT, "true", .keys = {"emoji.contexts.chat"}},
    {CRAFTENGINE, NEED_SHEETS, USUALLY_RIGHT, "false", .keys = {"resource-pack.protection.obfuscation.enable"},
        .unless_spared = "resource-pack.protection.obfuscation.bypass-textures"},

    {NEXO, NEED_STILLS, USUALLY_WRONG, "NONE", .keys = {"Pack.obfuscation.type"}},
    {NEXO, NEED_OWN_SHADERS, USUALLY_WRONG, "false", .keys = {"Glyphs.generate_gif_shaders"}},
    {NEXO, NEED_SHEETS, USUALLY_RIGHT, "false", .keys = {"Pack.generation.packsquash.enabled"}},
    {NEXO, NEED_COMPLETION, USUALLY_RIGHT, "false", .keys = {"Glyphs.unicode_completions"}},

    {ORAXEN, NEED_OWN_SHADERS, USUALLY_WRONG, "false", .keys = {"TextEffects.enabled"}},
    {ORAXEN, NEED_OWN_SHADERS, USUALLY_RIGHT, "false",
        .keys = {"Misc.hide_scoreboard_numbers", "utils.hide.scoreboard.numbers"}},
    {ORAXEN, NEED_OWN_SHADERS, USUALLY_RIGHT, "false",
        .keys = {"Pack.import.remove_core_shaders_from_imported_packs", "pack.import.exclude.core-shaders"}},
    {ORAXEN, NEED_ALWAYS, USUALLY_RIGHT, "true", .keys = {"Pack.import.merge_duplicate_fonts", "pack.import.merge.fonts"}},
    {ORAXEN, NEED_STILLS, USUALLY_RIGHT, "NONE",
        .keys = {"Pack.generation.obfuscation.type", "pack.protection.obfuscation.type"}},
    {ORAXEN, NEED_COMPLETION, USUALLY_WRONG, "false", .keys = {"Glyphs.unicode_completions", "glyphs.unicode-completions"}},

    {ITEMSADDER, NEED_OWN_SHADERS, USUALLY_WRONG, "false",
        .keys = {"text_effects.enabled", "effects.text-effects.enabled", "resource_pack.text_effects.enabled"}},
    {ITEMSADDER, NEED_OWN_SHADERS, USUALLY_RIGHT, "false",
        .keys = {"text_effects.hide_scoreboard_numbers_old_clients", "effects.hide-scoreboard-numbers-old-clients",
         "resource_pack.scoreboard.hide_numbers_old_clients"}},
    {ITEMSADDER, NEED_SHEETS, USUALLY_WRONG, "false", .keys = {"resource-pack.pre_1_21_2_shaders_fix.enabled"}},
    {ITEMSADDER, NEED_STILLS, USUALLY_WRONG, "false",
        .keys = {"resource-pack.zip.protect-file-from-unzip.short_texture_references",
         "resource_pack.obfuscation.short_texture_references"}},
    {ITEMSADDER, NEED_SHEETS, USUALLY_WRONG, "false",
        .keys = {"resource-pack.zip.compress-png-files", "resource_pack.png.compress"}},
    {ITEMSADDER, NEED_SHEETS, USUALLY_WRONG, "false",
        .keys = {"resource-pack.zip.compress-shader-files", "resource_pack.shaders.compress"}},
    {ITEMSADDER, NEED_COMPLETION, USUALLY_RIGHT, "true",
        .keys = {"font_images.chat.tab_autocompletion_1_19_1_plus", "font_images.chat.tab_autocompletion"}},

    {STYLEDCHAT, NEED_COMPLETION, USUALLY_WRONG, "true", .keys = {"auto_completion.emoticons"}},
    // clang-format on
};

static bool is_needed(enum need need, const struct pack *pack) {
    if (need == NEED_ALWAYS || need == NEED_STILLS)
        return need == NEED_ALWAYS || pack_has_stills_overlay(pack);
    if (need == NEED_SHEETS || need == NEED_OWN_SHADERS)
        return pack_needs_shaders(pack) && (need == NEED_SHEETS || pack->spec->shaders != SHADERS_INCLUDE);
    for (size_t i = 0; i < pack->count; i++)
        if (pack->emoji[i].spec->keyword_count && (need == NEED_TYPING || pack->emoji[i].spec->completion))
            return true;
    return false;
}

static bool applies(const struct setting *setting, const struct output *plugin, const struct pack *pack) {
    return (int)setting->plugin == plugin->plugin && is_needed(setting->need, pack);
}

/* The release that CraftEngine must serve from, if `releases` has several. Else its own default will do. */
static const struct release *oldest_client(const struct pack_spec *spec) {
    const struct release *oldest = releases;
    while (!(spec->releases & release_bit(oldest)))
        oldest++;
    return spec->releases_given && spec->releases != release_bit(oldest) ? oldest : NULL;
}

static const char *first_name(struct arena *arena, const struct release *release) {
    return arena_format(arena, "%.*s", (int)strcspn(release->name, ","), release->name);
}

static void list_table(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                       enum usually usually) {
    struct strings pairs = {0};
    const char *file = NULL;
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++) {
        if (!applies(setting, plugin, pack) || setting->usually != usually)
            continue;
        file = setting->file;
        for (size_t i = 0; i < MOST_SPELLINGS && setting->keys[i]; i++)
            strings_add(&pairs, mem_format("%s: %s", setting->keys[i], setting->wanted));
    }
    if (file)
        next_steps_with_settings(
            steps, message_format(&steps->arena, "In %s, set each of these that it has:", file), &pairs);
    strings_free(&pairs);
}

void plugin_settings_list_usual(struct next_steps *steps, const struct output *plugin,
                                const struct pack *pack) {
    list_table(steps, plugin, pack, USUALLY_RIGHT);
    if (plugin->plugin == PLUGIN_ORAXEN && is_needed(NEED_OWN_SHADERS, pack))
        next_steps_detail(steps,
                          "If `pack.import.exclude` is a list there, remove its line about `shaders`.");
}

void plugin_settings_list(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    list_table(steps, plugin, pack, USUALLY_WRONG);
    bool has_shaders = is_needed(NEED_OWN_SHADERS, pack);
    if (plugin->plugin == PLUGIN_ORAXEN && has_shaders)
        next_steps_detail(steps,
                          "In plugins/Oraxen/glyphs, remove each glyph that has `animation`, as it brings "
                          "Oraxen's own text shader.");
    if (plugin->plugin == PLUGIN_NEXO && has_shaders)
        next_steps_detail(steps,
                          "In plugins/Nexo/glyphs, give each glyph that has `gif` the line `type: SPRITE`, "
                          "or it may bring Nexo's own text shader.");
    if (plugin->plugin == PLUGIN_CRAFTENGINE && oldest_client(pack->spec))
        next_steps_detail(steps, "In plugins/CraftEngine/config.yml, set %s to %s.", OLDEST_CLIENT,
                          first_name(&steps->arena, oldest_client(pack->spec)));
    else if (plugin->plugin == PLUGIN_CRAFTENGINE && !pack->spec->releases_given)
        next_steps_detail(steps, "For clients older than the server, lower %s in its config.yml.",
                          OLDEST_CLIENT);
    if (plugin->plugin == PLUGIN_STYLEDCHAT)
        styledchat_check(pack, NULL, steps);
    if (plugin->plugin == PLUGIN_STYLEDCHAT && steps->is_for_page)
        next_steps_detail(steps, "Put a comma between each new item and the one before it.");
}

struct check {
    struct next_steps *steps;
    const struct pack *pack;
    struct server_folder server;
};

static void ask_to_change(const struct check *check, const char *file, const char *key, const char *value,
                          const char *wanted) {
    next_steps_detail(check->steps, "In %s, change %s from %.80s to %s.", file, key, value, wanted);
}

static void tell_unreadable(const struct check *check, const char *file, const char *problem) {
    next_steps_detail(check->steps, "The settings in %s could not be checked: %s", file, problem);
}

static const struct node *read_yaml(const struct check *check, const char *file) {
    const char *problem;
    const struct node *root = server_read_yaml(&check->server, file, &problem);
    if (problem)
        tell_unreadable(check, file, problem);
    return root;
}

static const char *text_at(const struct node *root, const char *key) {
    const struct node *value = server_setting(root, key);
    return value && value->kind == NODE_SCALAR ? value->text : NULL;
}

/* The first item of a list that holds `part`, or NULL. */
static const char *item_with(const struct node *root, const char *key, const char *part) {
    const struct node *list = key ? server_setting(root, key) : NULL;
    for (size_t i = 0; list && list->kind == NODE_LIST && i < list->count; i++)
        if (strstr(list->items[i]->text, part))
            return list->items[i]->text;
    return NULL;
}

static bool is_right(const char *value, const char *wanted) {
    return text_equal(wanted, "true")    ? value_is_true(value)
           : text_equal(wanted, "false") ? value_is_false(value)
                                         : strcasecmp(value, wanted) == 0;
}

static void check_table(const struct check *check, const struct output *plugin, const struct node *root) {
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings); setting++) {
        if (!applies(setting, plugin, check->pack) || item_with(root, setting->unless_spared, SHEET_FOLDER))
            continue;
        for (size_t i = 0; i < MOST_SPELLINGS && setting->keys[i]; i++) {
            const char *value = text_at(root, setting->keys[i]);
            if (value && !is_right(value, setting->wanted))
                ask_to_change(check, setting->file, setting->keys[i], value, setting->wanted);
        }
    }
}

static void check_oldest_client(const struct check *check, const char *file, const struct node *root) {
    const struct release *oldest = oldest_client(check->pack->spec);
    const char *value = text_at(root, OLDEST_CLIENT);
    /* Its lowest bit is the first release that it serves. "server" has none. */
    release_set served = value ? releases_parse(value) : 0;
    if (oldest && value && !(served & (2 * release_bit(oldest) - 1)))
        ask_to_change(check, file, OLDEST_CLIENT, value, first_name(check->server.arena, oldest));
}

/* Tells of a glyph of the plugin's own that makes it write a text shader, which then wins over packgen's. */
static void check_glyph(const struct check *check, enum plugin plugin, const struct node *root,
                        const char *file, const char *id, const struct node *glyph) {
    if (plugin == PLUGIN_ORAXEN && server_setting(glyph, "animation"))
        next_steps_detail(check->steps,
                          "In %s, remove the glyph %s: its `animation` brings Oraxen's own text shader.",
                          file, id);
    if (plugin != PLUGIN_NEXO || !server_setting(glyph, "gif"))
        return;
    const char *type = text_at(glyph, "type");
    if (!type)
        type = server_setting(glyph, "height") || server_setting(glyph, "ascent")
                   ? "SHADER"
                   : text_at(root, "Glyphs.default_gif_type");
    if (type && strcasecmp(type, "SHADER") == 0)
        next_steps_detail(
            check->steps,
            "In %s, give the glyph %s the line `type: SPRITE`, or remove it: as SHADER it brings "
            "Nexo's own text shader.",
            file, id);
}

static void check_glyphs(const struct check *check, enum plugin plugin, const struct node *root,
                         const char *folder, int depth) {
    struct arena *arena = check->server.arena;
    struct strings names = {0};
    folder_list(check->server.host, arena_keep(arena, path_join(check->server.path, folder)), &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, names.items[i]);
        bool is_link =
            file_is_link(check->server.host, arena_keep(arena, path_join(check->server.path, path)));
        if (depth < DEEPEST_GLYPHS && !is_link && server_kind(&check->server, path) == FILE_FOLDER)
            check_glyphs(check, plugin, root, path, depth + 1);
        if (!text_ends_with(names.items[i], ".yml") || text_starts_with(names.items[i], "packgen_"))
            continue;
        const struct node *glyphs = read_yaml(check, path);
        for (size_t k = 0; glyphs && glyphs->kind == NODE_MAP && k + 1 < glyphs->count; k += 2)
            check_glyph(check, plugin, root, path, glyphs->items[k]->text, glyphs->items[k + 1]);
    }
    strings_free(&names);
}

static void check_own_shaders(const struct check *check, const struct output *plugin, const char *file,
                              const struct node *root) {
    const char *key = "pack.import.exclude", *pattern = item_with(root, key, "shaders");
    if (plugin->plugin == PLUGIN_ORAXEN && pattern)
        next_steps_detail(check->steps, "In %s, remove %.80s from the list %s.", file, pattern, key);
    if (plugin->plugin == PLUGIN_ORAXEN || plugin->plugin == PLUGIN_NEXO)
        check_glyphs(check, (enum plugin)plugin->plugin, root,
                     arena_format(check->server.arena, "%s/glyphs", plugin->homes[0]), 0);
}

static void check_skript(const struct check *check) {
    const char *file = "plugins/Skript/config.sk", *key = "\nversion:";
    struct bytes contents;
    server_read_file(&check->server, file, &contents);
    const char *line = strstr(arena_format(check->server.arena, "\n%s", (const char *)contents.data), key);
    if (!line)
        return;
    line += strlen(key) + strspn(line + strlen(key), " \t");
    const char *version = arena_format(check->server.arena, "%.*s", (int)strspn(line, "0123456789."), line);
    if (*version && text_compare_naturally(version, SKRIPT_WITH_COMPLETIONS) < 0)
        next_steps_detail(check->steps,
                          "%s has version: %.20s. Update Skript to %s or later, which the script needs.",
                          file, version, SKRIPT_WITH_COMPLETIONS);
}

static void check_styledchat(const struct check *check) {
    struct arena *arena = check->server.arena;
    struct bytes contents;
    json_error_t fault;
    int error = server_read_file(&check->server, STYLEDCHAT_CONFIG, &contents);
    json_t *config = error ? NULL : json_parse_lenient(contents, NULL, &fault);
    if (!config) {
        tell_unreadable(check, STYLEDCHAT_CONFIG,
                        error ? file_problem(error)
                              : message_format(arena, "line %d is not JSON", fault.line));
        return;
    }
    /* A missing key is off here. */
    if (is_needed(NEED_COMPLETION, check->pack) &&
        !json_is_true(json_object_get(json_object_get(config, "auto_completion"), "emoticons")))
        ask_to_change(check, STYLEDCHAT_CONFIG, "auto_completion.emoticons", "false", "true");
    styledchat_check(check->pack, config, check->steps);
    json_decref(config);
}

/* How many of the filters a map of the config lacks. */
static size_t count_missing(json_t *filters, const struct node *map) {
    struct strmap given = {0};
    for (size_t i = 0; map && map->kind == NODE_MAP && i + 1 < map->count; i += 2)
        strmap_put(&given, map->items[i]->text, i + 1);
    size_t missing = 0, at;
    const char *pattern;
    const json_t *replacement;
    json_object_foreach(filters, pattern, replacement) {
        missing += !map || !strmap_get(&given, pattern, &at) ||
                   !text_equal(map->items[at]->text, json_string_value(replacement));
    }
    strmap_free(&given);
    return missing;
}

static void check_discordsrv(const struct check *check) {
    const char *file = "plugins/DiscordSRV/config.yml";
    const struct node *root = read_yaml(check, file);
    struct diag told_already = {0};
    json_t *filters = discordsrv_filters(check->pack, &told_already);
    for (size_t i = 0; i < DISCORDSRV_MAPS; i++) {
        const char *key = discordsrv_maps[i];
        size_t missing = count_missing(json_object_get(filters, key), server_setting(root, key));
        if (missing)
            next_steps_detail(check->steps, "In %s, %s lacks %zu of those filters.", file, key, missing);
    }
    json_decref(filters);
    diag_free(&told_already);
}

void plugin_settings_check(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                           const struct server_folder *server) {
    struct arena arena = {0};
    const struct check check = {steps, pack, {server->host, server->path, &arena}};
    const char *file = NULL;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        file = (int)settings[i].plugin == plugin->plugin ? settings[i].file : file;
    if (plugin->plugin == PLUGIN_SKRIPT) {
        check_skript(&check);
    } else if (plugin->plugin == PLUGIN_STYLEDCHAT) {
        check_styledchat(&check);
    } else if (plugin->plugin == PLUGIN_DISCORDSRV) {
        check_discordsrv(&check);
    } else if (file) {
        const struct node *root = read_yaml(&check, file);
        check_table(&check, plugin, root);
        if (plugin->plugin == PLUGIN_CRAFTENGINE)
            check_oldest_client(&check, file, root);
        if (is_needed(NEED_OWN_SHADERS, pack))
            check_own_shaders(&check, plugin, file, root);
    }
    arena_free(&arena);
}
