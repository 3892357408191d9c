#include "pack/output/panel_steps.h"

#include "base/util/properties.h"
#include "pack/output/discordsrv.h"
#include "pack/output/next_steps.h"
#include "pack/output/permission_steps.h"
#include "pack/output/plugin_settings.h"

#include <string.h>

/* This host needs no account, and names each upload after its SHA-1. So the link is known beforehand. */
#define FREE_HOST_LINK "https://download.mc-packs.net/pack/%s.zip"

bool panel_needs_hosting(const struct panel *panel, const struct pack_spec *spec) {
    return spec->url || !outputs_send_pack(panel->plugins);
}

static const struct output *chat_plugin(const struct panel *panel) {
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (panel->plugins[plugin] && output_of_plugin(plugin)->spell)
            return output_of_plugin(plugin);
    return NULL;
}

/* Whether the pack had files for this plugin, and now has none. */
static bool is_given_up(const struct panel *panel, int plugin) {
    for (size_t i = 0; !panel->plugins[plugin] && i < panel->leftover_count; i++)
        if (panel->leftovers[i].output->plugin == plugin)
            return true;
    return false;
}

/* Deleting */

/* Who else may need a leftover. */
enum sharing { SHARED_WITH_NONE, SHARED_BY_NAME, SHARED_BY_NAMESPACE };

static enum sharing sharing_of(const struct leftover *leftover) {
    bool is_picture =
        strstr(leftover->path, "/" SHEET_FOLDER "/") || strstr(leftover->path, "/" SPRITE_FOLDER "/");
    return !leftover->is_shared ? SHARED_WITH_NONE : is_picture ? SHARED_BY_NAME : SHARED_BY_NAMESPACE;
}

static void list_leftovers(struct next_steps *steps, const struct panel *panel, enum leftover_age age,
                           enum sharing sharing, const char *heading) {
    for (size_t i = 0; i < panel->leftover_count; i++) {
        if (panel->leftovers[i].age != age || sharing_of(&panel->leftovers[i]) != sharing)
            continue;
        if (heading)
            next_steps_detail(steps, "%s", heading);
        heading = NULL;
        next_steps_literal(steps, panel->leftovers[i].path);
    }
}

/* Adds nothing, and returns false, if no leftover has that age. */
static bool add_deleting(struct next_steps *steps, const struct panel *panel, enum leftover_age age,
                         const char *heading) {
    bool has_any = false, has_folder = false, may_have_moved = false;
    for (size_t i = 0; i < panel->leftover_count; i++) {
        const struct leftover *leftover = &panel->leftovers[i];
        if (leftover->age != age)
            continue;
        has_any = true;
        has_folder = has_folder || text_ends_with(leftover->path, "/");
        may_have_moved =
            may_have_moved || leftover->output->world_file || leftover->output->plugin == PLUGIN_GEYSER;
    }
    if (!has_any)
        return false;
    next_steps_add(steps, "%s", heading);
    list_leftovers(steps, panel, age, SHARED_WITH_NONE, NULL);
    if (has_folder)
        next_steps_detail(
            steps, "A name that ends in / is a folder. If you put files of your own in it, keep those.");
    if (may_have_moved)
        next_steps_detail(steps,
                          "If you moved one of them, such as the data pack, delete it where it is now.");
    list_leftovers(
        steps, panel, age, SHARED_BY_NAME,
        MESSAGE("Keep one of these pictures only if another pack on this server now has that emoji:"));
    list_leftovers(steps, panel, age, SHARED_BY_NAMESPACE,
                   MESSAGE("Keep these only if another pack on this server has the same namespace:"));
    return true;
}

/* They go before the zip is unpacked, as Windows takes emoji/ and Emoji/ for one folder. */
static void add_deletions(struct next_steps *steps, const struct panel *panel, const struct pack *pack) {
    add_deleting(
        steps, panel, LEFT_NOW,
        MESSAGE("Delete these on the server, as the pack no longer has them. Skip any that is not there."));
    add_deleting(steps, panel, LEFT_EARLIER,
                 MESSAGE("Delete these on the server, unless you did so after an earlier download. If you "
                         "did, what is there now belongs to another pack."));
    if (add_deleting(steps, panel, LEFT_UNRECORDED,
                     MESSAGE("Only if the server has an older version of this pack, delete these there. This "
                             "project has no record of that version's files.")))
        next_steps_detail(steps,
                          "If the pack had another name then, look for that name in place of `%s`. If it had "
                          "another plugin, look in that plugin's folder too.",
                          pack->spec->name);
}

/* Installing */

static void add_unpacking(struct next_steps *steps, const struct panel *panel, const struct pack *pack) {
    const struct output *chat = chat_plugin(panel);
    next_steps_add(
        steps,
        "Upload `%s` to the server's folder, the one that holds `server.properties`. Unpack it there, and "
        "let it replace files.",
        panel->zip);
    if (chat && chat->plugin == PLUGIN_SKRIPT)
        next_steps_detail(steps, "The server needs Skript %s or later.", SKRIPT_WITH_COMPLETIONS);
    if (chat)
        next_steps_detail(steps, "If %s is new on the server, start the server once before you unpack.",
                          chat->title);
    if (panel->is_first)
        next_steps_detail(
            steps,
            "If the server has emoji from a packgen project that was made elsewhere, do not unpack this zip, "
            "as it may replace them. Add your pictures to that project, or to a new one that you first give "
            "its own Name and First character under Pack settings.");
    next_steps_detail(
        steps, "If your world's folder is not called `world`, move the data pack from `world/datapacks/` "
               "into yours. On Folia, delete it.");
    if (panel->plugins[PLUGIN_GEYSER])
        next_steps_detail(
            steps,
            "If Geyser runs on a proxy, as a mod or by itself, move `%s/packs/%s.mcpack` into the "
            "folder `packs` beside its `config.yml`.",
            output_of_plugin(PLUGIN_GEYSER)->homes[0], pack->spec->name);
}

static void add_base(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    next_steps_add(steps,
                   "The base pack is not in this zip. Unless %s sends it to players already, upload it too.",
                   plugin->title);
    next_steps_detail(steps, "%s", plugin->merging);
    if (pack->patch.has_host && pack_needs_shaders(pack))
        next_steps_detail(
            steps, "This zip has only the base pack's text shaders, patched. If the emoji do not move, "
                   "delete the base pack's own copies of the files that this zip has in `shaders/core`.");
}

static void add_property(struct next_steps *steps, const char *key, const char *value) {
    next_steps_literal(steps, arena_keep(&steps->arena, properties_line(key, value)));
}

static void add_hosting(struct next_steps *steps, const struct pack *pack) {
    const char *url = pack_url(&steps->arena, pack), *name = pack->spec->name;
    if (url)
        next_steps_add(steps,
                       "Java players need the resource pack, `%s.zip`. Download it, and upload it so that it "
                       "is at `%s`.",
                       name, url);
    else
        next_steps_add(steps,
                       "Java players need the resource pack, `%s.zip`. Download it, and upload it at "
                       "mc-packs.net, which is free.",
                       name);
    next_steps_offer_pack(steps);
    for (size_t i = 0; i < pack->base_notes.count; i++)
        next_steps_detail(steps, "%s", pack->base_notes.items[i]);
    if (!pack->base.count)
        next_steps_detail(
            steps, "A server sends only one pack. If yours has another already, first drop that on this "
                   "page and download again: you then get both in one.");
    next_steps_add(steps, "In `server.properties`, set these two lines:");
    add_property(steps, PROPERTY_URL, url ? url : arena_format(&steps->arena, FREE_HOST_LINK, pack->sha1));
    add_property(steps, PROPERTY_SHA1, pack->sha1);
    if (!url)
        next_steps_detail(
            steps, "If you upload it elsewhere, use that link. It must give the file itself, with no login "
                   "and no download page.");
}

static void add_settings(struct next_steps *steps, const struct panel *panel, const struct pack *pack) {
    const struct output *chat = chat_plugin(panel), *discord = output_of_plugin(PLUGIN_DISCORDSRV);
    if (chat) {
        size_t start = steps->count;
        next_steps_add(steps, "Check the settings of %s. Skip what you have set before.", chat->title);
        plugin_settings_list(steps, chat, pack);
        steps->count = steps->count > start + 1 ? steps->count : start;
    }
    if (panel->plugins[PLUGIN_DISCORDSRV])
        next_steps_add(steps,
                       "Open `%s/%s`, and paste it into `config.yml` beside it, as its first lines say.",
                       discord->homes[0], DISCORDSRV_FILE);
    if (is_given_up(panel, PLUGIN_DISCORDSRV))
        next_steps_add(steps, "In `%s/config.yml`, remove the filters that you pasted for this pack.",
                       discord->homes[0]);
    if (panel->was_hosted && chat)
        next_steps_add(steps,
                       "%s now sends the pack. If `%s` in `server.properties` still links to the old one, "
                       "make it empty, and `%s` too.",
                       chat->title, PROPERTY_URL, PROPERTY_SHA1);
    if (pack->spec->shaders == SHADERS_INCLUDE && pack_needs_shaders(pack))
        next_steps_add(
            steps,
            "Under Pack settings, Shaders is Include only. So emoji move only if your own text shader "
            "calls packgen. If it does not, drop its pack on this page, choose Patch, and download again.");
}

/* Reloading */

static bool needs_restart(const struct panel *panel, const struct pack *pack) {
    bool needs = panel_needs_hosting(panel, pack->spec) || panel->was_hosted || panel->plugins[PLUGIN_GEYSER];
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        needs = needs || is_given_up(panel, plugin);
    return needs;
}

/* A restart makes every plugin read its files, but not every plugin then makes its resource pack again. */
static void add_reloading(struct next_steps *steps, const struct panel *panel, const struct pack *pack) {
    const struct output *chat = chat_plugin(panel);
    bool restarts = needs_restart(panel, pack);
    if (restarts)
        next_steps_add(steps, "Restart the server.");
    if (panel_needs_hosting(panel, pack->spec))
        next_steps_detail(steps, "Do it soon, as a running server may undo changes to `server.properties`.");
    if (panel->plugins[PLUGIN_GEYSER])
        next_steps_detail(steps, "If Geyser runs elsewhere, restart it too.");
    if (chat && chat->sends_pack) {
        next_steps_add(steps,
                       "Run this in the game as an operator, or in the server's console without the slash:");
        next_steps_literal(steps, chat->reload);
    }
    if (!restarts && panel->plugins[PLUGIN_DISCORDSRV])
        next_steps_literal(steps, output_of_plugin(PLUGIN_DISCORDSRV)->reload);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++) {
        const struct output *old = output_of_plugin(plugin);
        if (old->sends_pack && is_given_up(panel, plugin))
            next_steps_detail(steps,
                              "If %s is still on the server, run `%s`, so that its pack loses the emoji.",
                              old->title, old->reload);
    }
}

static void add_trying(struct next_steps *steps, const struct panel *panel, const struct pack *pack) {
    next_steps_add(steps, "Join the server, and accept the resource pack.");
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (panel->plugins[plugin])
            next_steps_for_players(steps, output_of_plugin(plugin), pack);
    if (needs_restart(panel, pack))
        next_steps_detail(steps, "`/trigger %s` lists the emoji.", pack->spec->id);
    else
        next_steps_detail(steps, "After the server's next restart, `/trigger %s` lists the emoji.",
                          pack->spec->id);
    if (!chat_plugin(panel))
        next_steps_without_plugin(steps, pack);
}

void panel_steps(struct next_steps *steps, const struct panel *panel, const struct pack *pack) {
    const struct output *chat = chat_plugin(panel);
    add_deletions(steps, panel, pack);
    add_unpacking(steps, panel, pack);
    if (panel_needs_hosting(panel, pack->spec))
        add_hosting(steps, pack);
    else if (chat && pack->base.count)
        add_base(steps, chat, pack);
    add_settings(steps, panel, pack);
    add_reloading(steps, panel, pack);
    if (chat)
        permission_steps(steps, chat, pack);
    add_trying(steps, panel, pack);
}

void panel_checks(struct next_steps *steps, const struct panel *panel, const struct pack *pack) {
    const struct output *chat = chat_plugin(panel);
    next_steps_add(
        steps, "If emoji show as boxes, the player lacks the pack. In the game's list of servers, press Edit "
               "and turn on Server Resource Packs.");
    if (panel_needs_hosting(panel, pack->spec))
        next_steps_detail(steps, "In `server.properties`, `resource-pack-id` must be empty or a UUID.");
    if (pack_needs_shaders(pack))
        next_steps_add(
            steps,
            "If emoji show but do not move, another pack may have a text shader too. Drop that pack on "
            "this page, and download again.");
    if (!chat)
        return;
    size_t start = steps->count;
    next_steps_add(steps, "%s comes with these settings right, but someone may have changed them.",
                   chat->title);
    plugin_settings_list_usual(steps, chat, pack);
    steps->count = steps->count > start + 1 ? steps->count : start;
}
