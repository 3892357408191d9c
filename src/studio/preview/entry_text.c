#include "studio/preview/entry_text.h"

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

json_t *entry_text(const struct manifest *manifest, const struct member *member,
                   const struct animation_spec *spec) {
    struct document document = {0};
    struct field *list = field_empty(&document, NODE_LIST);
    struct field *entry = field_append(&document, list, field_empty(&document, NODE_MAP));
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        struct field *value = value_of(&document, manifest, spec, key);
        if (value)
            field_put(&document, entry, key_rules[key].name, value);
    }
    const char *note = member->subject.state ? "state" : member->by_pattern ? "add" : "replace";
    struct renderer renderer = {.line_end = "\n"};
    if (manifest->list->bracketed) {
        buffer_add_string(&renderer.out, member->subject.state || member->by_pattern ? ", " : "");
        render_inline(&renderer, entry, 0);
    } else {
        int column = dash_column(manifest->list);
        buffer_format(&renderer.out, "%*s", column, "");
        render_block_item(&renderer, list, 0, column);
    }
    buffer_add_char(&renderer.out, '\n');
    json_t *result = json_pack("{s:o, s:s}", "yaml", json_text(buffer_string(&renderer.out)), "note", note);
    buffer_free(&renderer.out);
    arena_free(&renderer.arena);
    document_free(&document);
    return result;
}
