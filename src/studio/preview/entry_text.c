#include "studio/preview/entry_text.h"

#include "base/util/strmap.h"
#include "base/yaml/render.h"
#include "pack/manifest/states.h"

#include <string.h>

/* NULL for a key that the entry should not have. */
static struct field *value_of(struct document *document, const struct manifest *manifest,
                              const struct animation_spec *spec, enum key key) {
    const struct node *node = settings_node(spec->settings, key);
    if (key == KEY_NAME)
        return field_text(document, spec->name);
    if (key == KEY_MODE)
        return field_word(document, mode_name(spec->sheet.mode));
    if (key == KEY_STATES)
        return states_given(settings_node(&manifest->defaults, key)) ? field_empty(document, NODE_MAP) : NULL;
    if (!node || (key == KEY_EXCLUDE && spec->source.kind != SOURCE_FRAMES))
        return NULL;
    if (key == KEY_GIF || key == KEY_SHEET)
        return field_text(document, spec->source.label);
    if (key == KEY_IMAGE)
        return field_text(document, spec->image);
    if (key != KEY_WAS)
        return field_of_node(document, node);
    struct field *ids = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < spec->was_count; i++)
        field_append(document, ids, field_text(document, spec->was_ids[i]));
    return ids;
}

/* Of the dashes in a list in block style. */
static int dash_column(const struct node *list) {
    const char *line = list->place.line_text;
    while (*line && line[strspn(line, " ")] != '-')
        line = tree_next_line(line);
    return (int)strspn(line, " ");
}

static bool is_source(enum key key) {
    return key_rules[key].rivals == RIVALS_SOURCE;
}

static bool has_own_source(const struct animation_spec *state) {
    return settings_scope(state->settings, settings_source(state->settings)) == IN_STATE;
}

/* A state's own pattern stays one, as its files cannot each be an entry. */
static struct field *state_keys(struct document *document, const struct manifest *manifest,
                                const struct animation_spec *state) {
    struct field *keys = field_empty(document, NODE_MAP);
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        const struct node *node = settings_node(state->settings, key);
        struct field *value = NULL;
        if (is_source(key) || key == KEY_EXCLUDE)
            value = node && has_own_source(state) ? field_of_node(document, node) : NULL;
        else if (key != KEY_NAME && key != KEY_STATES)
            value = value_of(document, manifest, state, key);
        if (value)
            field_put(document, keys, key_rules[key].name, value);
    }
    return keys;
}

/* States share their crop, so one alone would build another picture. */
static void add_states(struct document *document, struct field *entry, const struct manifest *manifest,
                       const struct member *member, size_t group) {
    const struct member *first = member, *end = manifest->members + manifest->member_count;
    while (first > manifest->members && first[-1].subject.entry == member->subject.entry)
        first--;
    const struct node *name = settings_node(member->entry_settings, KEY_NAME);
    if (name)
        field_put(document, entry, key_rules[KEY_NAME].name, field_of_node(document, name));
    struct field *states = field_empty(document, NODE_MAP);
    struct strmap seen = {0};
    bool has_source = false;
    for (const struct member *other = first; other < end && other->subject.entry == member->subject.entry;
         other++) {
        const struct animation_spec *state =
            other->animation ? &manifest->animations[other->animation - 1] : NULL;
        if (!state || state->state_group != group || !strmap_add(&seen, other->subject.state))
            continue;
        for (enum key key = 0; !has_source && !has_own_source(state) && key < ANIMATION_KEYS; key++) {
            struct field *value =
                is_source(key) || key == KEY_EXCLUDE ? value_of(document, manifest, state, key) : NULL;
            if (value)
                field_put(document, entry, key_rules[key].name, value);
        }
        has_source = has_source || !has_own_source(state);
        field_put(document, states, other->subject.state, state_keys(document, manifest, state));
    }
    field_put(document, entry, key_rules[KEY_STATES].name, states);
    strmap_free(&seen);
}

json_t *entry_text(const struct manifest *manifest, const struct member *member,
                   const struct animation_spec *spec) {
    struct document document = {0};
    struct field *list = field_empty(&document, NODE_LIST);
    struct field *entry = field_append(&document, list, field_empty(&document, NODE_MAP));
    if (spec->state_group)
        add_states(&document, entry, manifest, member, spec->state_group);
    for (enum key key = 0; !spec->state_group && key < ANIMATION_KEYS; key++) {
        struct field *value = value_of(&document, manifest, spec, key);
        if (value)
            field_put(&document, entry, key_rules[key].name, value);
    }
    bool is_added = member->by_pattern && !has_own_source(spec);
    struct renderer renderer = {.line_end = "\n"};
    if (manifest->list->bracketed) {
        buffer_add_string(&renderer.out, is_added ? ", " : "");
        render_inline(&renderer, entry, 0);
    } else {
        int column = dash_column(manifest->list);
        buffer_format(&renderer.out, "%*s", column, "");
        render_block_item(&renderer, list, 0, column);
    }
    buffer_add_char(&renderer.out, '\n');
    json_t *result = json_pack("{s:o, s:s}", "yaml", json_text(buffer_string(&renderer.out)), "note",
                               is_added ? "add" : "replace");
    buffer_free(&renderer.out);
    arena_free(&renderer.arena);
    document_free(&document);
    return result;
}
