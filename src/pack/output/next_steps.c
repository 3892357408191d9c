#include "pack/output/next_steps.h"

#include "base/util/embedded.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/template.h"
#include "pack/output/ready_text.h"

#include <string.h>

#define LONGEST_LIST 300 /* bytes; a longer one gives some examples and counts the rest */
#define EXAMPLES 3
#define MOST_PASTED 2

static void add_step(struct next_steps *steps, bool is_detail, const char *message) {
    APPEND(steps->items, steps->count, (struct next_step){message, is_detail});
}

/* Each line is a message whose arguments are its slots, and an indented one is a detail. A line is left out
 * if one of its slots is NULL; a slot named "if_..." does nothing else. */
static void add_template(struct next_steps *steps, const char *path, const struct slot *slots) {
    for (const char *at = embedded_text(path); *at; at += *at == '\n') {
        bool is_detail = *at == ' ', is_wanted = true;
        struct buffer kind = {0};
        struct strings arguments = {0};
        for (at += strspn(at, " "); *at && *at != '\n';) {
            const struct slot *slot = template_slot_at(at, slots);
            is_wanted = is_wanted && (!slot || slot->value);
            if (!slot) {
                buffer_add(&kind, *at == '%' ? "%%" : at, *at == '%' ? 2 : 1);
            } else if (slot->value && !text_starts_with(slot->name, "if_")) {
                buffer_add_string(&kind, "%s");
                strings_add(&arguments, mem_string(slot->value));
            }
            at += slot ? strlen(slot->name) + strlen("{{}}") : 1;
        }
        if (is_wanted)
            add_step(steps, is_detail,
                     arena_keep(&steps->arena, message_of(buffer_string(&kind), &arguments)));
        strings_free(&arguments);
        buffer_free(&kind);
    }
}

static const char *keyword_in(const struct output *plugin, const struct animation_spec *spec,
                              struct arena *arena) {
    return plugin->types_ids ? arena_format(arena, ":%s:", spec->id) : spec->keywords[0];
}

/* An example of what players type in this plugin in place of the emoji's keyword; NULL if none differs. */
static const char *other_keyword(const struct output *plugin, const struct pack *pack, struct arena *arena) {
    for (size_t i = 0; i < pack->count; i++) {
        const struct animation_spec *spec = pack->emoji[i].spec;
        if (spec->keyword_count && !text_equal(keyword_in(plugin, spec, arena), spec->keywords[0]))
            return message_format(arena, "%s for %s", keyword_in(plugin, spec, arena), spec->keywords[0]);
    }
    return NULL;
}

/* What to add to the permissions that every player needs. */
static const char *open_permission(const struct output *plugin, const struct pack *pack) {
    for (size_t i = 0; plugin->open_permission && i < pack->count; i++)
        if (!pack->emoji[i].spec->permission)
            return plugin->open_permission;
    return NULL;
}

static const char *first_keyword(const struct pack *pack) {
    for (size_t i = 0; i < pack->count; i++)
        if (pack->emoji[i].spec->keyword_count)
            return pack->emoji[i].spec->keywords[0];
    return NULL;
}

static size_t count_listed(const struct strings *items) {
    size_t length = 0;
    for (size_t i = 0; i < items->count; i++)
        length += strlen(items->items[i]) + strlen(", ");
    return length > LONGEST_LIST && items->count > EXAMPLES ? EXAMPLES : items->count;
}

/* Whether a wildcard that starts so would also grant a rank tag, or the pictures of the plugin's other packs.
 */
static bool grants_too_much(const char *start, const struct output *plugin, const struct pack *pack,
                            struct arena *arena) {
    for (size_t i = 0; i < pack->count; i++) {
        const struct animation_spec *spec = pack->emoji[i].spec;
        if (!spec->keyword_count && spec->permission &&
            text_starts_with(plugin->permission ? plugin->permission(arena, spec) : spec->permission, start))
            return true;
    }
    return plugin->open_permission && text_starts_with(plugin->open_permission, start);
}

/* The first parts that all of them have in common, such as "emoji.gif."; NULL if there are none. */
static const char *common_start(const struct strings *permissions, struct arena *arena) {
    const char *first = permissions->items[0];
    size_t common = strlen(first);
    for (size_t i = 1; i < permissions->count; i++)
        while (common && (first[common - 1] != '.' || strncmp(first, permissions->items[i], common) != 0))
            common--;
    return common ? arena_format(arena, "%.*s", (int)common, first) : NULL;
}

/* NULL if no keyword needs one. */
static const char *list_permissions(const struct output *plugin, const struct pack *pack,
                                    struct arena *arena) {
    struct strings permissions = {0};
    pack_list_permissions(pack, plugin->permission, &permissions);
    const char *list =
        permissions.count ? message_list(arena, &permissions, count_listed(&permissions)) : NULL;
    if (count_listed(&permissions) < permissions.count && !plugin->permission)
        list = message_format(arena, "%s (see permissions in %s.json)", list, pack->spec->name);
    const char *start = permissions.count > 1 ? common_start(&permissions, arena) : NULL;
    if (start && !grants_too_much(start, plugin, pack, arena))
        list = message_format(arena, "%s, or %s* for all", list, start);
    strings_free(&permissions);
    return list;
}

static void add_pastes(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                       struct arena *arena) {
    size_t count = 0;
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *emoji = &pack->emoji[i];
        if (emoji->spec->keyword_count || ++count > MOST_PASTED)
            continue;
        struct paste paste = ready_paste(arena, plugin, pack, emoji);
        add_template(
            steps, "templates/paste_steps.txt",
            SLOTS({"name", emoji->spec->name}, {"display", paste.display}, {"prefix", paste.prefix}));
    }
    if (count > MOST_PASTED)
        add_step(steps, true,
                 message_format(arena, "The text for %zu more is under paste in %s.json.",
                                count - MOST_PASTED, pack->spec->name));
}

static size_t count_sprites(const struct pack *pack) {
    size_t count = 0;
    for (size_t i = 0; i < pack->count; i++)
        count += emoji_is_sprite(&pack->emoji[i]);
    return count;
}

static void add_sprite_note(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    size_t sprites = count_sprites(pack);
    if (sprites)
        add_step(
            steps, true,
            message_format(
                &steps->arena,
                "%s has no sprites, so it shows the first frame of %zu emoji; `mode: timeline` plays there.",
                plugin->title, sprites));
}

static const char *copy_step(struct arena *arena, const struct output *plugin, const struct pack *pack,
                             const char *folder) {
    if (plugin->world_file)
        return message_format(arena, "copy %s%s into the world's %s",
                              (char *)arena_keep(arena, path_join(folder, pack->spec->name)),
                              plugin->world_file, plugin->below_home);
    const char *from = arena_keep(arena, path_join(folder, plugin->name));
    const char *to = arena_format(arena, "%s/%s", plugin->homes[0], plugin->below_home);
    return plugin->folder_for_pack ? message_format(arena, "copy %s/%s into %s", from, pack->spec->name, to)
                                   : message_format(arena, "copy what is in %s over %s", from, to);
}

void next_steps_for(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                    const char *folder) {
    struct arena *arena = &steps->arena;
    const char *keyword = first_keyword(pack), *permissions = list_permissions(plugin, pack, arena);
    const char *open = keyword ? open_permission(plugin, pack) : NULL;
    add_template(steps, arena_format(arena, "templates/%s/next_steps.txt", plugin->name),
                 SLOTS({"copy", folder ? copy_step(arena, plugin, pack, folder) : NULL},
                       {"if_copied", folder ? NULL : ""}, {"permissions", permissions},
                       {"id", pack->spec->id}, {"if_all_closed", keyword && !open ? "" : NULL},
                       {"open_permission", open}, {"other_keyword", other_keyword(plugin, pack, arena)},
                       {"open_keyword", keyword && !permissions ? keyword : NULL},
                       {"if_shaders", pack_needs_shaders(pack) ? "" : NULL},
                       {"if_stills", pack_has_stills_overlay(pack) ? "" : NULL}));
    if (plugin->one_glyph)
        add_sprite_note(steps, plugin, pack);
    else if (plugin->spell && count_sprites(pack))
        add_step(
            steps, true,
            MESSAGE("Sprites need a server of 1.21.9 or later. Older clients see nothing in their place."));
    if (plugin->spell)
        add_pastes(steps, plugin, pack, arena);
}

/* The names of the emoji whose /tellraw line does not fit the chat box; NULL if all do. */
static const char *list_too_long(const struct pack *pack, struct arena *arena) {
    struct strings names = {0};
    for (size_t i = 0; i < pack->count; i++)
        if (strlen(ready_tellraw(arena, pack, &pack->emoji[i])) > CHAT_BOX_LENGTH)
            strings_add(&names, mem_string(pack->emoji[i].spec->name));
    const char *list = names.count ? message_list(arena, &names, count_listed(&names)) : NULL;
    strings_free(&names);
    return list;
}

static void add_steps_without_plugin(struct next_steps *steps, const struct pack *pack, struct arena *arena) {
    add_template(steps, "templates/next_steps.txt",
                 SLOTS({"tellraw", ready_tellraw(arena, pack, &pack->emoji[0])},
                       {"too_long", list_too_long(pack, arena)},
                       {"if_sprites", count_sprites(pack) ? "" : NULL}));
    add_pastes(steps, NULL, pack, arena);
}

void next_steps(struct next_steps *steps, const struct pack *pack, const char *folder) {
    if (!outputs_have_chat_plugin(pack->spec))
        add_steps_without_plugin(steps, pack, &steps->arena);
    for (const struct output *output = output_table; output < output_table + output_count; output++)
        if ((output->homes || output->world_file) && output_is_wanted(output, pack->spec))
            next_steps_for(steps, output, pack, folder);
    if (pack->spec->shaders == SHADERS_INCLUDE && pack_needs_shaders(pack))
        add_step(steps, false,
                 MESSAGE("Emoji play only once your text shader calls packgen in both its .vsh and its .fsh. "
                         "Run `packgen patch` on its pack, or add the lines of docs/other-shaders.md."));
}

void next_steps_for_zip(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                        const char *zip) {
    add_template(steps, "templates/unpack_steps.txt", SLOTS({"zip", zip}));
    next_steps_for(steps, plugin, pack, NULL);
    next_steps_for(steps, output_of_world(), pack, NULL);
}

void next_steps_free(struct next_steps *steps) {
    free(steps->items);
    arena_free(&steps->arena);
}
