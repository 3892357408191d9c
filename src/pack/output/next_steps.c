#include "pack/output/next_steps.h"

#include "base/util/path.h"
#include "base/util/properties.h"
#include "pack/output/discordsrv.h"
#include "pack/output/permission_steps.h"
#include "pack/output/plugin_settings.h"
#include "pack/output/ready_text.h"

#include <string.h>

#define EXAMPLES 3
#define MOST_PASTED 2

static const char *output_path(struct next_steps *steps, const char *folder, const char *name,
                               const char *ending) {
    const char *file = arena_format(&steps->arena, "%s%s", name, ending);
    return arena_keep(&steps->arena, path_join(folder, file));
}

static size_t count_sprites(const struct pack *pack) {
    size_t count = 0;
    for (size_t i = 0; i < pack->count; i++)
        count += emoji_is_sprite(&pack->emoji[i]);
    return count;
}

static bool has_clients_without_sprites(const struct pack *pack) {
    return count_sprites(pack) &&
           pack->spec->releases & (release_bit(release_first_with(RULE_SPRITE_TEXT)) - 1);
}

/* `plugin` is NULL for a server with none. */
static void add_pastes(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    size_t count = 0;
    for (const struct emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count; emoji++) {
        if (emoji->spec->keyword_count || (++count > MOST_PASTED && steps->is_brief))
            continue;
        struct paste paste = ready_paste(&steps->arena, plugin, pack, emoji);
        next_steps_with_literal(
            steps,
            message_format(&steps->arena, "For %s in a tab list or a hologram, paste:", emoji->spec->name),
            paste.display);
        if (paste.with_codes)
            next_steps_with_literal(steps, MESSAGE("In DecentHolograms:"), paste.with_codes);
        if (paste.prefix)
            next_steps_with_literal(steps, MESSAGE("As a prefix:"), paste.prefix);
        else
            next_steps_detail(steps,
                              "It is too long for a prefix of LuckPerms; `pages: 1` makes it one character.");
        if (paste.luckperms)
            next_steps_with_literal(steps, MESSAGE("Or with LuckPerms:"), paste.luckperms);
    }
    if (count > MOST_PASTED && steps->is_brief)
        next_steps_detail(steps, "And %zu more; add --steps to see them all.", count - MOST_PASTED);
}

/* An example of what players type, and of how that differs from the keyword in a plugin that has none. */
static void add_examples(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    for (const struct emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count; emoji++) {
        const struct animation_spec *spec = emoji->spec;
        if (!spec->keyword_count || (plugin->types && !plugin->types(emoji, spec->keywords[0])))
            continue;
        const char *id = arena_format(&steps->arena, ":%s:", spec->id);
        if (plugin->types_ids && !text_equal(id, spec->keywords[0]))
            next_steps_detail(steps, "Players type an emoji's id there, like %s for %s.", id,
                              spec->keywords[0]);
        else if (!plugin->types_ids && !spec->permission)
            next_steps_detail(steps, "Every player can then type %s in chat.", spec->keywords[0]);
        else
            continue;
        return;
    }
}

void next_steps_for_players(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    if (plugin->plugin == PLUGIN_GEYSER)
        next_steps_detail(steps, "Bedrock players see each emoji as a still.");
    if (!plugin->spell)
        return;
    add_examples(steps, plugin, pack);
    if (!plugin->draws_sprites && count_sprites(pack))
        next_steps_detail(
            steps,
            "%s has no sprites, so it shows the first frame of %zu emoji; `mode: timeline` plays there.",
            plugin->title, count_sprites(pack));
    else if (has_clients_without_sprites(pack))
        next_steps_detail(
            steps, "Sprites need a server of 1.21.9 or later. Older clients see nothing in their place.");
    add_pastes(steps, plugin, pack);
}

static void add_reload(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    if (plugin->plugin == PLUGIN_SKRIPT)
        next_steps_detail(steps, "Then run %s packgen_%s", plugin->reload, pack->spec->id);
    else if (plugin->reload)
        next_steps_detail(steps, "Then run %s", plugin->reload);
    else
        next_steps_detail(steps, "Then restart it.");
}

static void add_paste_heading(struct next_steps *steps, const struct output *plugin, const char *folder) {
    next_steps_add(steps, "%s: paste the filters of %s into %s/config.yml, as its first lines say.",
                   plugin->title, output_path(steps, folder, plugin->name, "/" DISCORDSRV_FILE),
                   plugin->homes[0]);
}

static void add_copy_heading(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                             const char *folder) {
    const char *from = output_path(steps, folder, plugin->name, "");
    const char *to = arena_format(&steps->arena, "%s/%s", plugin->homes[0], plugin->below_home);
    if (plugin->is_pasted)
        add_paste_heading(steps, plugin, folder);
    else if (plugin->folder_for_pack)
        next_steps_add(steps, "%s: copy %s/%s into %s", plugin->title, from, pack->spec->name, to);
    else if (plugin->sign)
        next_steps_add(steps, "%s: copy what is in %s over the server's folder.", plugin->title, from);
    else
        next_steps_add(steps, "%s: copy what is in %s over %s", plugin->title, from, to);
}

static void add_by_hand(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                        const char *folder) {
    add_copy_heading(steps, plugin, pack, folder);
    plugin_settings_list(steps, plugin, pack);
    add_reload(steps, plugin, pack);
    next_steps_for_players(steps, plugin, pack);
}

/* Most plugins ask for the same permissions, which are then listed once. */
static void add_permissions(struct next_steps *steps, const bool *plugins, const struct pack *pack) {
    bool has_usual = false;
    for (const struct output *plugin = output_table; plugin < output_table + output_count; plugin++) {
        if (!plugin->spell || !plugins[plugin->plugin] || (has_usual && !plugin->permission))
            continue;
        permission_steps(steps, plugin, pack);
        has_usual = has_usual || !plugin->permission;
    }
}

static void add_hosting(struct next_steps *steps, const struct pack *pack, const char *folder) {
    struct arena *arena = &steps->arena;
    const char *zip = output_path(steps, folder, pack->spec->name, ".zip"), *url = pack_url(arena, pack);
    if (url)
        next_steps_add(
            steps,
            "Resource pack: upload %s to its `url`. Then set these in server.properties, and restart:", zip);
    else
        next_steps_add(
            steps,
            "Resource pack: Java players get no pack until you host %s, for example on mc-packs.net "
            "or in a GitHub release. Then set these in server.properties, and restart:",
            zip);
    next_steps_detail(
        steps, "%s", (char *)arena_keep(arena, properties_line(PROPERTY_URL, url ? url : "LINK_TO_THE_ZIP")));
    next_steps_detail(steps, "%s", (char *)arena_keep(arena, properties_line(PROPERTY_SHA1, pack->sha1)));
}

void next_steps_without_plugin(struct next_steps *steps, const struct pack *pack) {
    struct strings too_long = {0};
    for (size_t i = 0; i < pack->count; i++)
        if (strlen(ready_tellraw(&steps->arena, pack, &pack->emoji[i])) > CHAT_BOX_LENGTH)
            strings_add(&too_long, mem_string(pack->emoji[i].spec->name));
    next_steps_add(steps, "No plugin: players can type emoji once you add Skript on Paper, or Styled Chat on "
                          "Fabric; both are free. A command can show one now:");
    next_steps_literal(steps, ready_tellraw(&steps->arena, pack, &pack->emoji[0]));
    next_steps_detail(steps, "In the server's console, leave out the slash.");
    if (too_long.count)
        next_steps_detail(
            steps,
            "The /tellraw line is too long for the chat box for %s: use a command block or the console.",
            message_list(&steps->arena, &too_long, steps->is_brief ? EXAMPLES : SIZE_MAX));
    if (has_clients_without_sprites(pack))
        next_steps_detail(steps,
                          "Sprites need a server of 1.21.9 or later. Older clients see their first frame on "
                          "a server of 26.1 or later, else nothing.");
    add_pastes(steps, NULL, pack);
    strings_free(&too_long);
}

static void add_data_pack(struct next_steps *steps, const struct pack *pack, const char *folder) {
    next_steps_add(
        steps,
        "Data pack (optional, not on Folia): copy %s into the world's datapacks/, then restart. Players "
        "list the emoji with /trigger %s",
        output_path(steps, folder, pack->spec->name, output_of_world()->world_file), pack->spec->id);
}

static void add_placed_data_pack(struct next_steps *steps, const struct pack *pack) {
    next_steps_add(steps, "Data pack (optional): restart. Players list the emoji with /trigger %s",
                   pack->spec->id);
}

static void add_shader_note(struct next_steps *steps, const struct pack *pack) {
    if (pack->spec->shaders == SHADERS_INCLUDE && pack_needs_shaders(pack))
        next_steps_add(steps,
                       "Emoji play only once your text shader calls packgen in both its .vsh and its .fsh. "
                       "`packgen patch` adds those calls to its pack.");
}

/* A server has one chat plugin, so the steps of several would bury the ones that count. */
static bool sum_up_several(struct next_steps *steps, const struct pack *pack, const char *folder) {
    struct strings titles = {0};
    size_t chat_plugins = 0;
    for (const struct output *plugin = output_table; plugin < output_table + output_count; plugin++) {
        if (!plugin->homes || !output_is_wanted(plugin, pack->spec))
            continue;
        strings_add(&titles, mem_string(plugin->title));
        chat_plugins += plugin->spell != NULL;
    }
    if (chat_plugins > 1) {
        next_steps_add(steps, "%s has a folder for each of %s.", folder,
                       message_list(&steps->arena, &titles, SIZE_MAX));
        next_steps_detail(steps, "`packgen deploy` installs them on a server, and checks its settings. To do "
                                 "that by hand, see `packgen build --steps`.");
    }
    strings_free(&titles);
    return chat_plugins > 1;
}

void next_steps(struct next_steps *steps, const struct pack *pack, const char *folder) {
    const struct pack_spec *spec = pack->spec;
    if (!spec->plugins_given)
        next_steps_add(steps,
                       "These steps are for CraftEngine. For any other server, use `packgen deploy`, or set "
                       "`plugins`: skript is free on Paper, styledchat on Fabric, and [] needs none.");
    if (spec->url || !outputs_send_pack(spec->plugins))
        add_hosting(steps, pack, folder);
    if (steps->is_brief && sum_up_several(steps, pack, folder))
        return;
    if (!outputs_have_chat_plugin(spec->plugins))
        next_steps_without_plugin(steps, pack);
    for (const struct output *plugin = output_table; plugin < output_table + output_count; plugin++)
        if (plugin->homes && output_is_wanted(plugin, spec))
            add_by_hand(steps, plugin, pack, folder);
    add_permissions(steps, spec->plugins, pack);
    add_data_pack(steps, pack, folder);
    add_shader_note(steps, pack);
}

static void add_for_server(struct next_steps *steps, const struct output *plugin,
                           const struct server_news *news, const struct pack *pack, const char *folder) {
    size_t start = steps->count;
    bool changed = news->changed[plugin->plugin];
    if (plugin->is_pasted)
        add_paste_heading(steps, plugin, folder);
    else
        next_steps_add(steps, "%s: its files are in place.", plugin->title);
    plugin_settings_check(steps, plugin, pack, &news->server);
    bool tells_use = changed || (!steps->is_brief && plugin->spell);
    if (changed || steps->count > start + 1)
        add_reload(steps, plugin, pack);
    else if (!tells_use)
        steps->count = start;
    if (tells_use)
        next_steps_for_players(steps, plugin, pack);
}

void next_steps_for_server(struct next_steps *steps, const struct server_news *news, const struct pack *pack,
                           const char *folder) {
    size_t start = steps->count;
    for (const struct output *plugin = output_table; plugin < output_table + output_count; plugin++)
        if (plugin->homes && news->plugins[plugin->plugin])
            add_for_server(steps, plugin, news, pack, folder);
    if (news->properties_changed)
        next_steps_add(
            steps, "Resource pack: server.properties now names it. Upload %s to %s and restart the server.",
            output_path(steps, folder, pack->spec->name, ".zip"), pack_url(&steps->arena, pack));
    bool is_new = steps->count > start || news->data_pack_changed || !steps->is_brief;
    add_permissions(steps, steps->is_brief ? news->changed : news->plugins, pack);
    if (is_new && !outputs_have_chat_plugin(news->plugins))
        next_steps_without_plugin(steps, pack);
    if (news->sign_of_folia && is_new)
        next_steps_add(steps,
                       "The data pack is left out: %s shows that this is Folia, which has no /trigger.",
                       news->sign_of_folia);
    else if (news->data_pack_changed)
        add_placed_data_pack(steps, pack);
    else if (!news->has_world && is_new)
        add_data_pack(steps, pack, folder);
    if (is_new)
        add_shader_note(steps, pack);
    if (steps->count == start)
        next_steps_add(steps, "Nothing needs a reload or a restart.");
}
