#include "pack/output/permission_steps.h"

#include <string.h>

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

/* LuckPerms splits a command at its spaces, except between quotes. */
static const char *command(struct arena *arena, const char *group, const char *permission) {
    const char *quote = strchr(permission, ' ') ? "\"" : "";
    return arena_format(arena, "/lp group %s permission set %s%s%s true", group, quote, permission, quote);
}

static void add_for_everyone(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    bool has_typed = false, has_open = false;
    for (size_t i = 0; i < pack->count; i++) {
        has_typed = has_typed || pack->emoji[i].spec->keyword_count;
        has_open = has_open || (pack->emoji[i].spec->keyword_count && !pack->emoji[i].spec->permission);
    }
    if (!has_typed || !plugin->chat_permission)
        return;
    next_steps_add(steps, "%s asks every player for permissions. With LuckPerms:", plugin->title);
    next_steps_literal(steps, command(&steps->arena, "default", plugin->chat_permission));
    if (has_open)
        next_steps_literal(steps, command(&steps->arena, "default", plugin->open_permission));
}

void permission_steps(struct next_steps *steps, const struct output *plugin, const struct pack *pack) {
    struct arena *arena = &steps->arena;
    struct strings permissions = {0};
    add_for_everyone(steps, plugin, pack);
    pack_list_permissions(pack, plugin->permission, &permissions);
    if (permissions.count && steps->is_for_page)
        next_steps_add(steps, "Grant the permissions, or tick “Everyone may use it” on this page. With "
                              "LuckPerms, where GROUP is a group such as default:");
    else if (permissions.count)
        next_steps_add(steps, "Grant the permissions, or open an emoji to all with `permission: false`. With "
                              "LuckPerms, where GROUP is a group such as default:");
    for (size_t i = 0; i < next_steps_shown(steps, permissions.count); i++)
        next_steps_literal(steps, command(arena, "GROUP", permissions.items[i]));
    next_steps_count_rest(steps, permissions.count);
    const char *start = permissions.count > 1 ? common_start(&permissions, arena) : NULL;
    if (start && !grants_too_much(start, plugin, pack, arena))
        next_steps_with_literal(steps, MESSAGE("Or all at once:"),
                                command(arena, "GROUP", arena_format(arena, "%s*", start)));
    strings_free(&permissions);
}
