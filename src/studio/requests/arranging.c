/* Changes to which emoji there are: removing them, reading their files another way, and adding states. */
#include "base/util/path.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "project/edit/edit.h"
#include "studio/requests/editor.h"
#include "studio/requests/routes.h"

static const struct parts *all_parts(const struct editor *editor) {
    return &editor->exchange->session.view->parts;
}

static void note_step(struct editor *editor, struct part **parts, size_t count) {
    editor->version->step.ids = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(editor->version->step.ids, json_string(parts[i]->id));
}

/* Removing */

static bool is_in(const struct strmap *ids, const struct part *part) {
    return part && strmap_get(ids, part->id, NULL);
}

/* Adds what must be removed too: all that is in a group that is removed, and an entry that loses its last
 * state. */
static void widen(const struct parts *parts, struct strmap *going) {
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = parts->items[i];
        bool is_emptied = part->kind == PART_STATES;
        for (const struct part *state = part->first_child; is_emptied && state; state = state->next)
            is_emptied = is_in(going, state);
        if (is_emptied || is_in(going, part->parent))
            strmap_add(going, part->id);
    }
}

static void remove_pair(struct field *map, const char *name) {
    for (size_t i = map->count; i-- > 0;) {
        bool is_key = map->kind == NODE_MAP && i % 2 == 0;
        if (is_key && text_equal(map->items[i]->text, name))
            field_remove(map, i, 2);
        else if (map->kind == NODE_LIST || (is_key && edit_is_merge(map->items[i])))
            remove_pair(map->items[i + is_key], name);
    }
}

static void remove_part(struct editor *editor, const struct part *part) {
    if (part->file)
        editor_exclude(editor, part);
    if (part->state && !part->file) {
        editor_detach(editor, part);
        remove_pair(editor_states(editor, part), part->state);
    } else if (part->entry && !part->state) {
        editor_remove_entry(editor, part->entry);
    }
}

/* A picture that was dropped and never saved leaves no file behind. One that a pattern found stays, as the
 * pattern would be an error if it found nothing at all. */
static void forget_files(struct editor *editor, const struct strmap *going) {
    struct strmap needed = {0};
    struct strings dropped = {0};
    for (size_t i = 0; i < all_parts(editor)->count; i++) {
        const struct part *part = all_parts(editor)->items[i];
        for (size_t k = 0; part->kind == PART_EMOJI && k < part->member->source.path_count; k++) {
            const char *label = editor_label(editor, part->member->source.paths[k]);
            if (is_in(going, part) && !part->pattern && !part->file)
                strings_add(&dropped, mem_string(label));
            else
                strmap_add(&needed, label);
        }
    }
    for (size_t i = 0; i < dropped.count; i++) {
        if (strmap_get(&needed, dropped.items[i], NULL))
            continue;
        editor_forget_file(editor, dropped.items[i], false);
        editor_forget_file(editor, arena_format(&editor->document.arena, "%s.mcmeta", dropped.items[i]),
                           false);
    }
    strings_free(&dropped);
    strmap_free(&needed);
}

bool post_remove(struct exchange *exchange) {
    size_t count;
    struct part **named = exchange_parts(exchange, &count);
    if (!named)
        return false;
    struct editor editor;
    struct strmap going = {0};
    bool ok = editor_start(&editor, exchange);
    for (size_t i = 0; ok && i < count; i++) {
        ok = named[i]->member ||
             exchange_refuse(exchange, "refused", "only emoji and their groups can be removed");
        strmap_add(&going, named[i]->id);
    }
    const struct parts *parts = all_parts(&editor);
    widen(parts, &going);
    for (size_t i = 0; ok && i < parts->count; i++) {
        const struct part *part = parts->items[i];
        if (!is_in(&going, part))
            continue;
        /* Without its narrower pattern, a file would fall back to the wider one. */
        if (!is_in(&going, part->parent) || (part->wider && part->file && !part->state))
            remove_part(&editor, part);
        else if (part->entry && !part->state)
            editor_remove_entry(&editor, part->entry);
    }
    forget_files(&editor, &going);
    note_step(&editor, named, count);
    strmap_free(&going);
    return editor_finish(&editor, ok, "remove");
}

/* Reading files another way */

/* The ids of the animations that stay. */
static struct strmap list_names(const struct editor *editor, struct part **leaving, size_t count) {
    struct strmap ids = {0}, going = {0};
    for (size_t i = 0; i < count; i++)
        strmap_add(&going, leaving[i]->id);
    for (size_t i = 0; i < all_parts(editor)->count; i++) {
        const struct part *part = all_parts(editor)->items[i];
        if (part->kind == PART_EMOJI && !is_in(&going, part))
            name_claim(&ids, part->name);
    }
    strmap_free(&going);
    return ids;
}

/* Sets `name` unless the one that the file implies is free. Each id counts the copies of its name. */
static void give_name(struct document *document, struct field *entry, const char *implied,
                      struct strmap *ids) {
    const char *id = arena_keep(&document->arena, name_to_id(implied)), *name = implied;
    size_t copies = 0;
    strmap_get(ids, id, &copies);
    while (!name_claim(ids, name))
        name = arena_format(&document->arena, "%s_%zu", implied, ++copies + 1);
    strmap_put(ids, id, copies);
    edit_set(document, entry, KEY_NAME, name == implied ? NULL : field_text(document, name));
}

static void drop_frame_keys(struct editor *editor, const struct part *part, enum key kind) {
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        bool is_list =
            json_array_size(json_object_get(json_object_get(part->settings, "delay"), "items")) > 1;
        if (key == KEY_ORDER && part_owns(part, key))
            exchange_note(editor->exchange, "order_cleared", "order");
        if (key == KEY_ORDER || (key == KEY_DELAY && is_list) ||
            (key_rules[key].group == GROUP_CUT && kind != KEY_SHEET))
            editor_unset(editor, part, key);
    }
}

static void join_files(struct editor *editor, struct part **parts, size_t count, struct strmap *names) {
    struct document *document = &editor->document;
    struct field *files = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < parts[i]->member->source.path_count; k++)
            field_append(document, files,
                         field_text(document, editor_label(editor, parts[i]->member->source.paths[k])));
    editor_detach(editor, parts[0]);
    drop_frame_keys(editor, parts[0], KEY_FRAMES);
    struct field *entry = editor_entry(editor, parts[0]);
    edit_set(document, entry, KEY_FRAMES, files);
    const char *first = files->items[0]->text, *typed = part_setting(parts[0], KEY_NAME);
    bool in_root = text_equal(path_name(first), first);
    if (!typed || naming_has_slot(typed))
        give_name(document, entry, naming_implied(KEY_FRAMES, first, in_root, &document->arena), names);
    for (size_t i = 1; i < count; i++)
        remove_part(editor, parts[i]);
    json_array_append_new(exchange_list(editor->exchange, "chosen"), json_string(parts[0]->id));
}

/* Each file becomes an emoji with the keys of the whole, but for those that only one emoji can have. */
static void split_files(struct editor *editor, const struct part *part, enum key kind, struct strmap *names) {
    static const enum key single[] = {KEY_KEYWORDS, KEY_CHAR, KEY_WAS, KEY_IMAGE, KEY_EXCLUDE};
    struct document *document = &editor->document;
    drop_frame_keys(editor, part, kind);
    for (size_t i = 0; i < COUNT_OF(single); i++)
        if (part_setting(part, single[i]) && !naming_has_slot(part_setting(part, single[i])))
            editor_unset(editor, part, single[i]);
    struct field *first = editor_entry(editor, part);
    for (size_t k = 0; k < part->member->source.path_count; k++) {
        const char *file = editor_label(editor, part->member->source.paths[k]),
                   *id = k ? editor_new_id(editor) : part->id;
        struct field *entry = k ? editor_add_entry(editor, field_copy(document, first), id) : first;
        edit_set(document, entry, kind, field_text(document, file));
        give_name(document, entry, naming_implied(kind, file, false, &document->arena), names);
        json_array_append_new(exchange_list(editor->exchange, "chosen"), json_string(id));
    }
}

static void reread(struct editor *editor, const struct part *part, enum key kind) {
    if (part_source(part) != kind) {
        drop_frame_keys(editor, part, kind);
        edit_set(
            &editor->document, editor_entry(editor, part), kind,
            field_text(&editor->document, part->file ? part->file : part_setting(part, part_source(part))));
        editor_tidy_override(editor, part);
    }
    json_array_append_new(exchange_list(editor->exchange, "chosen"), json_string(part->id));
}

bool post_read(struct exchange *exchange) {
    size_t count;
    struct part **parts = exchange_parts(exchange, &count);
    const char *as = json_get_string(exchange->body, "as");
    enum key kind = as ? key_find(as, IN_ENTRY) : ALL_KEYS;
    if (!parts || kind == ALL_KEYS || kind == KEY_TEXT || key_rules[kind].rivals != RIVALS_SOURCE)
        return parts && exchange_refuse(exchange, "refused", "`as` must be gif, sheet or frames");
    for (size_t i = 0; i < count; i++)
        if (parts[i]->state || !parts[i]->member || parts[i]->kind == PART_PATTERN ||
            !parts[i]->member->source.path_count || part_source(parts[i]) == ALL_KEYS)
            return exchange_refuse(exchange, "refused", "%s has no file of its own to read another way",
                                   parts[i]->name);
    struct editor editor;
    bool ok = editor_start(&editor, exchange);
    struct strmap names = list_names(&editor, parts, count);
    for (size_t i = 0; kind != KEY_FRAMES && i < count; i++)
        if (part_source(parts[i]) != KEY_FRAMES)
            name_claim(&names, parts[i]->name);
    if (ok && kind == KEY_FRAMES)
        join_files(&editor, parts, count, &names);
    for (size_t i = 0; ok && kind != KEY_FRAMES && i < count; i++) {
        if (part_source(parts[i]) == KEY_FRAMES)
            split_files(&editor, parts[i], kind, &names);
        else
            reread(&editor, parts[i], kind);
    }
    strmap_free(&names);
    note_step(&editor, parts, count);
    return editor_finish(&editor, ok, "read");
}

/* States */

/* An emoji that gets its first state becomes that state, and so keeps its id and its characters. */
static void choose_state(struct editor *editor, const struct part *holder, const char *name) {
    bool is_first = holder->kind == PART_EMOJI;
    const char *group = is_first ? editor_new_id(editor) : holder->id,
               *id = is_first ? holder->id : editor_new_id(editor);
    editor_alias(editor, holder->place_id, group);
    editor_alias(editor, arena_keep(&editor->document.arena, part_id_within(group, name)), id);
    json_t *chosen = exchange_list(editor->exchange, "chosen");
    if (!json_array_size(chosen))
        json_array_append_new(chosen, json_string(id));
}

static bool put_state(struct editor *editor, const struct part *part, const char *name) {
    struct field *states = editor_states(editor, part);
    if (editor_find_state(editor, states, name))
        return false;
    field_unalias(&editor->document, states);
    field_put(&editor->document, states, name, field_empty(&editor->document, NODE_MAP));
    return true;
}

bool post_add_state(struct exchange *exchange) {
    struct part *part = exchange_part(exchange, json_get_string(exchange->body, "id"));
    const char *typed = json_get_string(exchange->body, "name");
    const char *name = typed ? arena_keep(&exchange->arena, name_trim(typed)) : "";
    if (!part || !part->member || !*name || *name == ' ' || text_equal(name, "<<"))
        return part && exchange_refuse(exchange, "refused", "a state needs an emoji and a name; give both");
    part = part->state ? part->parent : part;
    struct editor editor;
    bool ok = editor_start(&editor, exchange);
    if (ok)
        editor_detach(&editor, part);
    ok = ok && (put_state(&editor, part, name) ||
                exchange_refuse(exchange, "refused", "%s has a state \"%s\" already; choose another name",
                                part->name, name));
    if (ok && part->kind != PART_PATTERN)
        choose_state(&editor, part, name);
    for (const struct part *file = part->first_child; ok && part->kind == PART_PATTERN && file;
         file = file->next) {
        if (!file->state && file->entry)
            put_state(&editor, file, name);
        if (!file->state)
            choose_state(&editor, file, name);
    }
    note_step(&editor, &part, 1);
    return editor_finish(&editor, ok, "add-state");
}
