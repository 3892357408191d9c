#include "studio/requests/consequences.h"

#include "picture/codec/image_file.h"
#include "project/edit/edit.h"
#include "project/edit/typed.h"
#include "studio/requests/delays.h"

static size_t item_count(const struct part *part, enum key key) {
    return json_array_size(json_object_get(json_object_get(part->settings, key_rules[key].name), "items"));
}

bool consequences_is_requested(const struct editor *editor, enum key key) {
    return json_object_get(json_object_get(editor->exchange->body, "changes"), key_rules[key].name);
}

static void clear(struct editor *editor, const struct part *part, enum key key, const char *note) {
    if (!part_gives(part, key) || consequences_is_requested(editor, key))
        return;
    editor_unset(editor, part, key);
    exchange_note(editor->exchange, note, key_rules[key].name);
}

/* Lists of frames and of their delays mean nothing once the frames are others. */
static void clear_lists(struct editor *editor, const struct part *part) {
    clear(editor, part, KEY_ORDER, "order_cleared");
    if (item_count(part, KEY_DELAY) > 1)
        clear(editor, part, KEY_DELAY, "delays_cleared");
    delays_forget(editor, part);
}

static void switch_mode(struct editor *editor, const struct part *part, enum mode from, enum mode to) {
    struct document *document = &editor->document;
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        const char *name = key_rules[key].name;
        if (consequences_is_requested(editor, key))
            continue;
        /* Legacy and grid each have codes of their own. */
        bool stays = key_works_in(key, to) && key != KEY_G;
        const char *place = key == KEY_G ? arena_format(&document->arena, "g %s", mode_name(from)) : name;
        if (!stays && part_gives(part, key)) {
            editor_put_aside(editor, part, place, json_string(part_setting(part, key)));
            editor_unset(editor, part, key);
            exchange_note(editor->exchange, "put_aside", name);
        }
        place = key == KEY_G ? arena_format(&document->arena, "g %s", mode_name(to)) : name;
        const char *text =
            key_works_in(key, to) ? json_string_value(editor_aside(editor, part, place)) : NULL;
        if (text && !(stays && part_owns(part, key))) {
            edit_set(document, editor_keys(editor, part), key, typed_value(document, key, text));
            exchange_note(editor->exchange, "brought_back", name);
        }
        if (text)
            editor_put_aside(editor, part, place, NULL);
    }
}

/* `g`, `speed` or `tier` alone make a grid. The last of them leaves a `mode` in its place. */
static void keep_mode(struct editor *editor, const struct part *part, enum key removed) {
    static const enum key deciding[] = {KEY_MODE, KEY_G, KEY_SPEED, KEY_TIER};
    bool did_decide = false, is_decided = consequences_is_requested(editor, KEY_MODE);
    for (size_t i = 0; i < COUNT_OF(deciding); i++) {
        did_decide = did_decide || (deciding[i] == removed && removed != KEY_MODE);
        is_decided =
            is_decided || (part_gives(part, deciding[i]) && !consequences_is_requested(editor, deciding[i]));
    }
    if (did_decide && !is_decided && key_works_in(removed, part->mode))
        edit_set(&editor->document, editor_keys(editor, part), KEY_MODE,
                 field_word(&editor->document, mode_name(part->mode)));
}

/* A tag that is named after its text would get another id with each edit, and servers have pasted the old. */
static void keep_name(struct editor *editor, const struct part *part) {
    const struct lock *lock = &editor->exchange->session.view->build.lock;
    if (part->spec && lock_has(lock, part->spec->id) && !part->state && !part_setting(part, KEY_NAME) &&
        !consequences_is_requested(editor, KEY_NAME))
        edit_set(&editor->document, editor_keys(editor, part), KEY_NAME,
                 field_text(&editor->document, part->name));
}

/* A tag that gets keywords would take the `permission` of the defaults, which is often for everyone. */
static void keep_closed(struct editor *editor, const struct part *part) {
    if (part_source(part) == KEY_TEXT && settings_is_rank_tag(part->keys) &&
        !part_setting(part, KEY_PERMISSION) && !consequences_is_requested(editor, KEY_PERMISSION))
        edit_set(&editor->document, editor_keys(editor, part), KEY_PERMISSION,
                 field_text(&editor->document, TAG_PERMISSIONS "<name>"));
}

static const char *before_false(struct editor *editor, enum key key) {
    return arena_format(&editor->document.arena, "%s before false", key_rules[key].name);
}

/* Whether the key would be `false` even if the part did not say so itself. The defaults count as their own
 * parent, so that their line, and its comment, stay. */
static bool inherits_false(const struct editor *editor, const struct part *part, enum key key) {
    if (key == KEY_KEYWORDS && part_source(part) == KEY_TEXT)
        return true;
    const struct part *above = part->parent ? part->parent : editor->exchange->session.view->parts.items[1];
    const char *text = part_setting(above, key);
    return text && value_is_false(text);
}

const json_t *consequences_switch_on(struct editor *editor, const struct part *part, enum key key) {
    const char *name = before_false(editor, key);
    const json_t *before = editor_aside(editor, part, name);
    if (json_is_string(before))
        return before;
    if (part_gives(part, key) && !inherits_false(editor, part, key))
        return json_null();
    /* No wildcard for the emoji may grant a rank tag. */
    const char *permission =
        settings_is_rank_tag(part->keys) ? TAG_PERMISSIONS "<name>" : USUAL_PERMISSIONS "<name>";
    const char *usual = key == KEY_PERMISSION ? permission : key == KEY_KEYWORDS ? ":<slug>:" : NULL;
    editor_put_aside(editor, part, name, usual ? json_string(usual) : json_true());
    return editor_aside(editor, part, name);
}

static int mode_named(const char *text) {
    for (int mode = 0; text && key_rules[KEY_MODE].choices[mode]; mode++)
        if (key_spells(text, mode_name((enum mode)mode)))
            return mode;
    return -1;
}

static struct rect size_of(struct host *host, const char *path) {
    struct buffer file = {0};
    struct diag shown_already = {0};
    struct reader *reader = image_file_open(host, path, &file, &shown_already);
    struct rect size = {0, 0, reader ? reader->outline.width : 0, reader ? reader->outline.height : 0};
    reader_close(reader);
    buffer_free(&file);
    diag_free(&shown_already);
    return size;
}

/* Stills are centred on the largest, whether that plays or not. So one that would make the others smaller
 * leaves the list of files, and the order counts those that remain. */
static bool drop_large_stills(struct editor *editor, const struct part *part, const struct value *order) {
    struct document *document = &editor->document;
    const struct source_spec *source = &part->member->source;
    size_t *numbers = arena_alloc(&document->arena, source->path_count, sizeof *numbers);
    struct rect *sizes = arena_alloc(&document->arena, source->path_count, sizeof *sizes), played = {0};
    for (size_t i = 0; i < source->path_count; i++)
        sizes[i] = size_of(editor->exchange->session.view->host, source->paths[i]);
    for (size_t i = 0; i < order->count; i++) {
        if (order->numbers[i] >= source->path_count)
            return false;
        played = rect_union(played, sizes[order->numbers[i]]);
    }
    struct field *files = field_empty(document, NODE_LIST), *list = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < source->path_count; i++) {
        numbers[i] = files->count;
        if (rect_contains(played, sizes[i]))
            field_append(document, files, field_text(document, editor_label(editor, source->paths[i])));
    }
    if (files->count == source->path_count || !files->count)
        return false;
    bool is_plain = order->count == files->count;
    for (size_t i = 0; i < order->count; i++) {
        is_plain = is_plain && numbers[order->numbers[i]] == i;
        field_append(document, list,
                     field_word(document, arena_format(&document->arena, "%zu", numbers[order->numbers[i]])));
    }
    bool inherits_order = part_setting(part, KEY_ORDER) && !part_owns(part, KEY_ORDER);
    edit_set(document, editor_keys(editor, part), KEY_FRAMES, files);
    edit_set(document, editor_keys(editor, part), KEY_ORDER, is_plain && !inherits_order ? NULL : list);
    return true;
}

bool consequences_apply(struct editor *editor, const struct part *part, const struct change *change) {
    int to = mode_named(change->text);
    if (change->key == KEY_MODE && part->member && to >= 0 && to != (int)part->mode)
        switch_mode(editor, part, part->mode, (enum mode)to);
    if (change->value && text_equal(change->text, "false"))
        editor_put_aside(editor, part, before_false(editor, change->key),
                         part_gives(part, change->key) ? json_string(part_setting(part, change->key)) : NULL);
    if (change->key == KEY_TEXT)
        keep_name(editor, part);
    if (change->key == KEY_KEYWORDS && change->value && !text_equal(change->text, "false"))
        keep_closed(editor, part);
    if (!change->value)
        keep_mode(editor, part, change->key);
    if (key_rules[change->key].group == GROUP_CUT)
        clear_lists(editor, part);
    if (keys_are_rivals(change->key, KEY_DELAY) && !consequences_is_requested(editor, KEY_ORDER))
        delays_forget(editor, part);
    if (change->key == KEY_ORDER && !change->value)
        delays_follow_order(editor, part, NULL);
    if (change->key != KEY_ORDER || !change->value)
        return false;
    struct diag shown_later = {0};
    struct value order = {.node = &(struct node){NODE_SCALAR, .text = change->text}};
    bool parses = value_read(KEY_ORDER, &order, &editor->document.arena, &shown_later);
    diag_free(&shown_later);
    if (parses)
        delays_follow_order(editor, part, &order);
    /* A typed order must not have its numbers changed under the user's hands. */
    return parses && json_is_array(change->typed) && part->kind == PART_EMOJI &&
           part_source(part) == KEY_FRAMES && drop_large_stills(editor, part, &order);
}
