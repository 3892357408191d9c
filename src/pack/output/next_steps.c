#include "pack/output/next_steps.h"

#include "base/util/path.h"
#include "base/util/quote.h"
#include "base/util/template.h"
#include "pack/output/ready_text.h"

#include <string.h>

#define LONGEST_LIST 300 /* bytes; a longer one gives some examples and counts the rest */
#define EXAMPLES 3
#define MOST_PASTED 2

static const char *keyword_in(const struct output *plugin, const struct animation_spec *spec,
                              struct arena *arena) {
    return plugin->types_ids ? arena_format(arena, ":%s:", spec->id) : spec->keywords[0];
}

/* An example of what players type in this plugin in place of the emoji's keyword; NULL if none differs. */
static const char *other_keyword(const struct output *plugin, const struct pack *pack, struct arena *arena) {
    for (size_t i = 0; i < pack->count; i++) {
        const struct animation_spec *spec = pack->emoji[i].spec;
        if (spec->keyword_count && !text_equal(keyword_in(plugin, spec, arena), spec->keywords[0]))
            return quote_terminal(
                arena, arena_format(arena, "%s for %s", keyword_in(plugin, spec, arena), spec->keywords[0]));
    }
    return NULL;
}

/* What to add to the permissions that every player needs. */
static const char *and_open(const struct output *plugin, const struct pack *pack, struct arena *arena) {
    for (size_t i = 0; plugin->open_permission && i < pack->count; i++)
        if (!pack->emoji[i].spec->permission)
            return arena_format(arena, " and %s", plugin->open_permission);
    return "";
}

static const char *first_keyword(const struct pack *pack) {
    for (size_t i = 0; i < pack->count; i++)
        if (pack->emoji[i].spec->keyword_count)
            return pack->emoji[i].spec->keywords[0];
    return NULL;
}

/* Returns how many were left out. */
static size_t add_list(struct buffer *line, const struct strings *items) {
    size_t length = 0;
    for (size_t i = 0; i < items->count; i++)
        length += strlen(items->items[i]) + strlen(", ");
    size_t listed = length > LONGEST_LIST && items->count > EXAMPLES ? EXAMPLES : items->count;
    for (size_t i = 0; i < listed; i++)
        buffer_format(line, "%s%s", i ? ", " : "", items->items[i]);
    if (listed < items->count)
        buffer_format(line, " and %zu more", items->count - listed);
    return items->count - listed;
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
    struct buffer line = {0};
    pack_list_permissions(pack, plugin->permission, &permissions);
    if (add_list(&line, &permissions) && !plugin->permission)
        buffer_format(&line, " (see permissions in %s.json)", pack->spec->name);
    const char *start = permissions.count > 1 ? common_start(&permissions, arena) : NULL;
    if (start && !grants_too_much(start, plugin, pack, arena))
        buffer_format(&line, ", or %s* for all", start);
    const char *list = permissions.count ? quote_terminal(arena, buffer_string(&line)) : NULL;
    strings_free(&permissions);
    buffer_free(&line);
    return list;
}

static void add_pastes(struct buffer *steps, const struct output *plugin, const struct pack *pack,
                       struct arena *arena) {
    size_t count = 0;
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *emoji = &pack->emoji[i];
        if (emoji->spec->keyword_count || ++count > MOST_PASTED)
            continue;
        struct paste paste = ready_paste(arena, plugin, pack, emoji);
        template_fill(steps, "templates/paste.txt",
                      SLOTS({"name", quote_terminal(arena, emoji->spec->name)},
                            {"display", quote_terminal(arena, paste.display)},
                            {"prefix", quote_terminal(arena, paste.prefix)}));
    }
    if (count > MOST_PASTED)
        buffer_format(steps, "  The text for %zu more is under paste in %s.json.\n", count - MOST_PASTED,
                      quote_terminal(arena, pack->spec->name));
}

static size_t count_sprites(const struct pack *pack) {
    size_t count = 0;
    for (size_t i = 0; i < pack->count; i++)
        count += emoji_is_sprite(&pack->emoji[i]);
    return count;
}

static void add_sprite_note(struct buffer *steps, const struct output *plugin, const struct pack *pack) {
    size_t sprites = count_sprites(pack);
    if (sprites)
        buffer_format(
            steps,
            "  %s has no sprites, so it shows the first frame of %zu emoji; `mode: timeline` plays there.\n",
            plugin->title, sprites);
}

static const char *copy_step(struct arena *arena, const struct output *plugin, const struct pack *pack,
                             const char *folder) {
    if (plugin->world_file)
        return arena_format(arena, "copy %s%s into the world's %s, then ",
                            (char *)arena_keep(arena, path_join(folder, pack->spec->name)),
                            plugin->world_file, plugin->below_home);
    const char *from = arena_keep(arena, path_join(folder, plugin->name));
    const char *to = arena_format(arena, "%s/%s", plugin->homes[0], plugin->below_home);
    return plugin->folder_for_pack
               ? arena_format(arena, "copy %s/%s into %s, then ", from, pack->spec->name, to)
               : arena_format(arena, "copy what is in %s over %s, then ", from, to);
}

const char *next_steps_for(struct arena *arena, const struct output *plugin, const struct pack *pack,
                           const char *folder) {
    const char *keyword = first_keyword(pack), *permissions = list_permissions(plugin, pack, arena);
    const char *copy = folder ? copy_step(arena, plugin, pack, folder) : "";
    struct buffer steps = {0};
    template_fill(&steps, arena_format(arena, "templates/%s/next_steps.txt", plugin->name),
                  SLOTS({"copy", quote_terminal(arena, copy)}, {"permissions", permissions},
                        {"id", pack->spec->id}, {"if_typed", keyword ? "" : NULL},
                        {"and_open", and_open(plugin, pack, arena)},
                        {"other_keyword", other_keyword(plugin, pack, arena)},
                        {"open_keyword", keyword && !permissions ? quote_terminal(arena, keyword) : NULL},
                        {"if_shaders", pack_needs_shaders(pack) ? "" : NULL},
                        {"if_stills", pack_has_stills_overlay(pack) ? "" : NULL}));
    if (plugin->one_glyph)
        add_sprite_note(&steps, plugin, pack);
    else if (plugin->spell && count_sprites(pack))
        buffer_add_string(
            &steps,
            "  Sprites need a server of 1.21.9 or later. Older clients see nothing in their place.\n");
    if (plugin->spell)
        add_pastes(&steps, plugin, pack, arena);
    return arena_keep(arena, buffer_take(&steps));
}

/* The names of the emoji whose /tellraw line does not fit the chat box; NULL if all do. */
static const char *list_too_long(const struct pack *pack, struct arena *arena) {
    struct strings names = {0};
    struct buffer line = {0};
    for (size_t i = 0; i < pack->count; i++)
        if (strlen(ready_tellraw(arena, pack, &pack->emoji[i])) > CHAT_BOX_LENGTH)
            strings_add(&names, mem_string(pack->emoji[i].spec->name));
    add_list(&line, &names);
    const char *list = names.count ? quote_terminal(arena, buffer_string(&line)) : NULL;
    strings_free(&names);
    buffer_free(&line);
    return list;
}

static void add_steps_without_plugin(struct buffer *steps, const struct pack *pack, struct arena *arena) {
    template_fill(steps, "templates/next_steps.txt",
                  SLOTS({"tellraw", ready_tellraw(arena, pack, &pack->emoji[0])},
                        {"too_long", list_too_long(pack, arena)},
                        {"if_sprites", count_sprites(pack) ? "" : NULL}));
    add_pastes(steps, NULL, pack, arena);
}

const char *next_steps(struct arena *arena, const struct pack *pack, const char *folder) {
    struct buffer steps = {0};
    if (!outputs_have_chat_plugin(pack->spec))
        add_steps_without_plugin(&steps, pack, arena);
    for (const struct output *output = output_table; output < output_table + output_count; output++)
        if ((output->homes || output->world_file) && output_is_wanted(output, pack->spec))
            buffer_add_string(&steps, next_steps_for(arena, output, pack, folder));
    if (pack->spec->shaders == SHADERS_INCLUDE && pack_needs_shaders(pack))
        buffer_add_string(&steps, "The sheets play only once your text shader calls packgen_play(); see "
                                  "docs/other-shaders.md.\n");
    return arena_keep(arena, buffer_take(&steps));
}
